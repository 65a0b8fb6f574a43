#include "campaign.h"

#include "../../runner/base/text.h"
#include "../../runner/execution/process.h"
#include "draw.h"
#include "excuses.h"
#include "findings.h"
#include "refusals.h"
#include "report.h"

#include <stdlib.h>

typedef struct campaign {
    const kotlin_plan *plan;
    struct strings left_out;
    kotlin_judge judge;
    kotlin_findings findings;
    kotlin_refusals refusals;
    kotlin_excuses excuses;
    size_t totals[RESULT_DIFFERED + 1]; /* Without the programs that are excused. */
} campaign;

/* If the support code is miscompiled, every program differs, and none says anything. */
static void test_support(campaign *self) {
    kotlin_recipe recipe = recipe_plainest();
    kotlin_verdict verdict = {0};
    judge_programs(&self->judge, &recipe, 1, &verdict, false);
    if (verdict.result == RESULT_AGREED)
        return;
    bool rejected = verdict.result == RESULT_REJECTED;
    print_indented(stderr, "  | ", verdict.got ? verdict.got : "");
    print_indented(stderr, "  | ", verdict.output ? verdict.output : "");
    die("cannot compare: the plainest program %s%s\nTo see it, add --replay '%s'",
        rejected ? "is rejected: " : "", verdict.symptom, recipe_text(&recipe));
}

static void replay(campaign *self, const kotlin_recipe *recipe) {
    kotlin_verdict verdict = {0};
    judge_programs(&self->judge, recipe, 1, &verdict, false);
    self->totals[verdict.result]++;
    puts("Without `suspend`:\n");
    report_source(recipe, (kotlin_way){MANNER_PLAIN, verdict.way.failing});
    if (verdict.result == RESULT_DIFFERED) {
        printf("The program %s:\n\n", verdict.symptom);
        report_difference(&self->judge.compiler, recipe, &verdict);
    } else {
        puts("With it:\n");
        report_source(recipe, (kotlin_way){MANNER_SUSPENDING, 0});
        print_indented(stdout, "  | ", verdict.output ? verdict.output : "");
    }
    kotlin_verdict_free(&verdict);
}

static bool has_stopped(const campaign *self) {
    return self->totals[RESULT_DIFFERED] && !self->plan->keep_going;
}

/* Counts the programs that the known failures do not excuse, and reports those that differ. */
static void account(campaign *self, const kotlin_quarry *programs, size_t count) {
    kotlin_quarry *quarries = allocate(count, sizeof *quarries);
    size_t differing = 0;
    for (size_t i = 0; i < count && !has_stopped(self); i++) {
        const kotlin_quarry *program = &programs[i];
        enum kotlin_result result = program->verdict.result;
        if (result == RESULT_UNTRIED || excuses_grant(&self->excuses, program))
            continue;
        self->totals[result]++;
        refusals_add(&self->refusals, program->seed, &program->recipe, &program->verdict);
        if (result == RESULT_DIFFERED)
            quarries[differing++] = *program;
    }
    findings_add(&self->findings, quarries, differing);
    free(quarries);
}

static void try_seeds(campaign *self, size_t first, size_t count) {
    kotlin_recipe *recipes = allocate(count, sizeof *recipes);
    kotlin_verdict *verdicts = allocate(count, sizeof *verdicts);
    kotlin_quarry *programs = allocate(count, sizeof *programs);
    for (size_t i = 0; i < count; i++)
        recipes[i] = kotlin_draw(first + i, &self->left_out);
    /* A difference that is excused ends nothing, so then no program may stay untried. */
    bool until_difference = !self->plan->keep_going && !self->plan->known_failures;
    judge_programs(&self->judge, recipes, count, verdicts, until_difference);
    for (size_t i = 0; i < count; i++)
        programs[i] = (kotlin_quarry){first + i, recipes[i], verdicts[i]};
    if (is_terminal(stdout))
        fputs("\r\033[K", stdout);
    account(self, programs, count);
    for (size_t i = 0; i < count; i++)
        kotlin_verdict_free(&verdicts[i]);
    free(programs);
    free(verdicts);
    free(recipes);
}

static void explore(campaign *self) {
    const kotlin_plan *plan = self->plan;
    test_support(self);
    for (size_t done = 0; done < plan->programs && !has_stopped(self); done += JUDGE_BATCH) {
        if (is_terminal(stdout))
            printf("%zu programs", done);
        fflush(stdout);
        size_t left = plan->programs - done;
        try_seeds(self, plan->seed + done, left < JUDGE_BATCH ? left : JUDGE_BATCH);
    }
    excuses_check(&self->excuses);
    account(self, self->excuses.unmasked, self->excuses.unmasked_count);
    excuses_print(&self->excuses);
    if (plan->keep_going)
        findings_print(&self->findings);
    refusals_print(&self->refusals);
}

static enum status conclude(const campaign *self) {
    const size_t *totals = self->totals;
    size_t known = excuses_count(&self->excuses);
    bool compared = totals[RESULT_AGREED] || totals[RESULT_DIFFERED] || known;
    bool rejects = totals[RESULT_REJECTED] && !self->plan->allow_rejected;
    if (self->judge.unexplained) {
        puts("A batch failed, but not when it was run again in parts:");
        print_indented(stdout, "  | ", self->judge.unexplained);
    }
    if (!compared)
        puts("Nothing was compared, as the compiler accepted no program.");
    else if (rejects)
        puts(
            "Every program is valid Kotlin, so a rejection fails the run. --allow-rejected judges"
            " only the others.");
    printf("%zu agreed, %zu differed, %zu rejected", totals[RESULT_AGREED], totals[RESULT_DIFFERED],
           totals[RESULT_REJECTED]);
    if (self->plan->known_failures)
        printf(", %zu failed as listed", known);
    putchar('\n');
    if (totals[RESULT_DIFFERED] || self->excuses.wrong_lines || (compared && rejects))
        return STATUS_FAILS;
    return compared && !self->judge.unexplained ? STATUS_CONFORMS : STATUS_CANNOT_JUDGE;
}

enum status kotlin_campaign(const kotlin_plan *plan) {
    campaign self = {plan, .judge.compiler = plan->compiler};
    self.findings.shrinker = (kotlin_shrinker){.judge = &self.judge, .left_out = &self.left_out};
    self.excuses = (kotlin_excuses){.judge = &self.judge, .left_out = &self.left_out};
    if (plan->known_failures)
        self.excuses.listing = listing_load(plan->known_failures);
    kotlin_leave_out(&self.left_out, plan->without);
    process_setup();
    if (plan->replay) {
        kotlin_recipe recipe = recipe_parse(plan->replay, "--replay");
        replay(&self, &recipe);
    } else {
        explore(&self);
    }
    enum status status = conclude(&self);
    excuses_free(&self.excuses);
    findings_free(&self.findings);
    refusals_free(&self.refusals);
    free(self.judge.unexplained);
    strings_free(&self.left_out);
    return status;
}
