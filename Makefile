# Names the targets. The build itself is build.ninja, which configure.py writes.

# Debian's python3-* modules are visible only to Debian's Python, which need not be first on PATH.
export PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
export NINJA ?= ninja

# Follows a command that may fail for want of a package.
or_hint = || { tools/deps.sh --hint $(or $(filter-out deps,$(MAKECMDGOALS)),all); exit 1; }

# $(call variant,NAME,TARGETS) builds in build/NAME, configured with flags.NAME.
variant = $(PYTHON) -B configure.py --build-dir build/$1 $(flags.$1) && $(NINJA) -f build/$1/build.ninja $2
flags.asan = --sanitize address --sanitize undefined
flags.tsan = --sanitize thread
# Debian's unwinder, which only a crash needs, was built for glibc and names one of its functions.
flags.musl = --cc 'musl-gcc -Wl,--defsym=_dl_find_object=0'
flags.clang = --cc clang
flags.coverage = --cc gcc --coverage

.NOTPARALLEL:
.PHONY: all deps run check check-all drift asan tsan sanitize clang oracle single-files matrix jni lint format clean
.PHONY: bench fuzz fuzz-quick mutants mutants-quick variants variants-quick coverage reports check-reports check-triage
.PHONY: check-package check-long check-spec reach sanitize-quick fuzz-kotlin fuzz-kotlin-quick sweep mutants-sweeps
.PHONY: musl amalgamation reference install-libkont explore install dist distcheck lint-workflow bare
.PHONY: jvm-kit check-jvm-kit archive bare-archive bridge bridge-table

all:
	@$(NINJA) $(or_hint)

deps:
	@tools/deps.sh $(filter-out deps,$(MAKECMDGOALS))

run: all
	@build/kcts run

# Neither an unset variable of a CI script nor a stray one in the environment may switch this.
ifneq ($(filter command,$(origin ADAPTER) $(origin KNOWN_FAILURES)),)
check: all
	$(if $(ADAPTER),,$(error ADAPTER must name the runtime's shared object))
	@build/kcts run --adapter '$(ADAPTER)' $(if $(KNOWN_FAILURES),--known-failures '$(KNOWN_FAILURES)')
else
check:
	@$(NINJA) check $(or_hint)
endif

check-all: check check-package check-long explore drift lint clang musl sanitize-quick check-spec oracle check-jvm-kit single-files jni bridge distcheck fuzz-quick mutants-quick variants-quick \
    fuzz-kotlin-quick check-triage reports check-reports

# The README's commands, or `make deps TARGET`, in a chroot with only git and make. It needs root.
bare:
	@tools/bare.sh $(if $(filter command,$(origin TARGET)),'make deps $(TARGET)')

# The manual's commands for --jvm, from the archive, in a chroot with only a JRE.
bare-archive: archive
	@$(PYTHON) -B -m harness.tests.jvm.bare

drift:
	@$(PYTHON) -B configure.py && git diff --exit-code HEAD -- build.ninja

sanitize: asan tsan
asan tsan:
	@$(call variant,$@,check check-long)

# What CI has time for: the reference and the corpus, and under ASan the runner's reading of input.
sanitize-quick:
	@$(call variant,asan,all check-ref test/corpus test/runner test/runner-misbehaviour test/runner-formats)
	@$(call variant,tsan,all check-ref test/corpus)

clang:
	@$(call variant,$@,all check-ref test/libkont-long test/corpus test/host test/explore test/runner)

# Debian has no Jansson for musl, so the runner is only compiled for it, and the usual one judges.
musl: all
	@$(call variant,$@,build/musl/kcts-host build/musl/adapters/libkont.so)
	@cp build/kcts build/catalog.json "$$(pkg-config --variable=includedir jansson)"/jansson*.h build/musl
	@musl-gcc -std=c11 -D_GNU_SOURCE -Wall -Werror -fsyntax-only -Ibuild/musl harness/runner/*/*.c
	@build/musl/kcts run --strict --require all --quiet

oracle: all
	@$(PYTHON) -B -m harness.toolchains.oracle $(if $(TOPIC),--topic '$(TOPIC)') $(ARGS)

jvm-kit: all
	@$(PYTHON) -B -m harness.toolchains.kit

check-jvm-kit: archive
	@$(PYTHON) -B -m unittest -q harness/tests/jvm/test_kit.py

single-files: all
	@$(PYTHON) -B -m harness.toolchains.single_files $(if $(TOPIC),--topic '$(TOPIC)') $(if $(ALL),--all)
	@$(PYTHON) -B -m harness.toolchains.standalone

matrix: all
	@$(PYTHON) -B -m harness.toolchains.matrix $(ONLY)

reach: all
	@$(NINJA) build/toolchains/reach/org.jacoco.cli-nodeps.jar
	@$(PYTHON) -B -m harness.toolchains.reach $(if $(TOPIC),--topic '$(TOPIC)')

check-spec: all
	@$(NINJA) build/toolchains/sources/kotlin-stdlib-sources.jar
	@$(PYTHON) -B -m harness.toolchains.spec_links build/toolchains/sources build/catalog.json
	@$(PYTHON) -B -m harness.toolchains.public_api build/toolchains/sources/kotlinx-coroutines-core-jvm-sources.jar spec

jni: all
	@$(NINJA) $@ && mkdir -p build/results
	@build/kcts run $(if $(TOPIC),'$(TOPIC)/*') --adapter build/adapters/jni.so --strict --quiet --json build/results/jni.json \
	    --known-failures harness/adapters/jni/known-failures.txt \
	    --require "$$(build/kcts list --capabilities | awk '$$1 != "destructors" { print $$1 }' | paste -sd,)"

bridge: all
	@$(PYTHON) -B -m harness.toolchains.matrix kotlin-bridge
	@$(PYTHON) -B -m harness.tests.bridge.control

bridge-table: all
	@$(PYTHON) -B -m harness.toolchains.crossings

explore: all
	@build/kcts run --explore --strict --jobs 1 --json build/explore.json $(ARGS)
	@$(PYTHON) -B -m harness.explore.exhausted build/explore.json

sweep: all
	@$(PYTHON) -B -m harness.toolchains.deep_sweeps $(ARGS)

fuzz: PROGRAMS ?= 100000
fuzz-quick: PROGRAMS ?= 5000
fuzz fuzz-quick: all
	@$(NINJA) jni
	@build/kcts fuzz --against build/adapters/jni.so --programs $(PROGRAMS) $(if $(SEED),--seed $(SEED))

fuzz-kotlin: PROGRAMS ?= 3000
fuzz-kotlin-quick: PROGRAMS ?= 150
fuzz-kotlin-quick: ONLY = kotlin-jvm
fuzz-kotlin fuzz-kotlin-quick: all
	@$(PYTHON) -B -m harness.toolchains.generated $(if $(ONLY),--only $(ONLY)) --keep-going \
	    --programs $(PROGRAMS) $(if $(SEED),--seed $(SEED)) $(ARGS)

mutants mutants-quick: all
	@$(foreach name,asan tsan,$(call variant,$(name), \
	    build/$(name)/kcts-host build/$(name)/adapters/libkont.so build/$(name)/tests/libkont) &&) $(NINJA) build/tests/libkont
	@$(PYTHON) -B -m harness.mutants $(if $(filter mutants-quick,$@),--quick) $(ARGS)

mutants-sweeps: all
	@$(PYTHON) -B -m harness.mutants.sweeps $(ARGS)

.PHONY: mutants-kotlinx
mutants-kotlinx: all
	@$(NINJA) build/toolchains/asm/asm.jar build/toolchains/sources/kotlin-stdlib-sources.jar
	@$(PYTHON) -B -m harness.mutants.kotlinx $(ARGS)

variants variants-quick: all
	@$(PYTHON) -B -m harness.mutants.variants $(if $(filter variants-quick,$@),--quick) $(ARGS)

bench:
	@$(NINJA) build/bench/libkont build/bench/two-files $(if $(NO_JVM),,build/bench/jvm.jar build/bench/go)
	@$(PYTHON) -B -m ref.bench $(if $(NO_JVM),--no-jvm) $(ONLY)

coverage:
	@$(call variant,coverage,all)
	@$(PYTHON) -B -m tools.coverage build/coverage

reports: all coverage explore
	@mkdir -p build/results && build/kcts run --strict --quiet --json build/results/libkont.json
	@build/kcts report build/results/*.json build/explore.json --coverage build/coverage/report -o build/reports \
	    $(addprefix --mutants ,$(wildcard build/mutants.json)) $(addprefix --reach ,$(wildcard build/reach.json))

amalgamation reference check-package check-long check-reports:
	@$(NINJA) $@ $(or_hint)

check-triage: all
	@$(PYTHON) -B -m harness.tests.triage.bars $(ARGS)

# A kit that was built goes along, so it must be up to date.
install:
	@test ! -d build/jvm || $(MAKE) --no-print-directory jvm-kit
	@$(NINJA) package && tools/package/install.sh build

archive: jvm-kit
	@$(NINJA) package build/package/kcts build/package/kcts-bridge && tools/package/archive.sh build

install-libkont:
	@$(NINJA) package-libkont && tools/package/install.sh build libkont

# The tarball holds the last commit.
dist: NAME = kcts-$(shell cat VERSION)
dist:
	mkdir -p build && git archive --prefix=$(NAME)/ --output=build/$(NAME).tar.gz HEAD

distcheck:
	@$(NINJA) $@

.PHONY: fuzz-parsers
FUZZ_SECONDS ?= 30
fuzz-parsers:
	@$(NINJA) build/fuzz-parsers && mkdir -p build/fuzz-inputs
	@build/fuzz-parsers -max_total_time=$(FUZZ_SECONDS) -artifact_prefix=build/ -verbosity=0 \
		-print_final_stats=1 build/fuzz-inputs harness/tests/runner/seeds

lint: build/venv/installed $(if $(FILES),,lint-workflow)
	@$(NINJA) headers && $(NINJA) -t compdb cc >build/compile_commands.json
	@$(PYTHON) -B -m tools.lint $(FILES)

# Debian has no actionlint, so unless it is on PATH it is built. Later versions need a newer Go than Debian 12's.
ACTIONLINT := $(or $(shell command -v actionlint),build/actionlint/bin/actionlint)
lint-workflow: $(ACTIONLINT)
	@$(ACTIONLINT) harness/template/conformance.yml

build/actionlint/bin/actionlint:
	CGO_ENABLED=0 GOBIN='$(CURDIR)/$(@D)' go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7

format: build/venv/installed
	@$(PYTHON) -B -m tools.lint --format $(FILES)

build/venv/installed: tools/lint-requirements.txt
	$(PYTHON) -m venv build/venv
	build/venv/bin/pip install --quiet -r $<
	touch $@

clean:
	rm -rf build
