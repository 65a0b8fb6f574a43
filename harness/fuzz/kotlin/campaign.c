#include "campaign.h"

#include "../../runner/base/text.h"
#include "../../runner/execution/process.h"
#include "draw.h"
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
    size_t totals[RESULT_DIFFERED + 1];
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

static void try_seeds(campaign *self, size_t first, size_t count) {
    bool keep_going = self->plan->keep_going;
    kotlin_recipe *recipes = allocate(count, sizeof *recipes);
    kotlin_verdict *verdicts = allocate(count, sizeof *verdicts);
    kotlin_quarry *quarries = allocate(count, sizeof *quarries);
    for (size_t i = 0; i < count; i++)
        recipes[i] = kotlin_draw(first + i, &self->left_out);
    judge_programs(&self->judge, recipes, count, verdicts, !keep_going);
    size_t differing = 0;
    for (size_t i = 0; i < count && (keep_going || !differing); i++) {
        self->totals[verdicts[i].result]++;
        if (verdicts[i].result != RESULT_UNTRIED)
            refusals_add(&self->refusals, first + i, &recipes[i], &verdicts[i]);
        if (verdicts[i].result == RESULT_DIFFERED)
            quarries[differing++] = (kotlin_quarry){first + i, recipes[i], verdicts[i]};
    }
    if (is_terminal(stdout))
        fputs("\r\033[K", stdout);
    findings_add(&self->findings, quarries, differing);
    for (size_t i = 0; i < count; i++)
        kotlin_verdict_free(&verdicts[i]);
    free(quarries);
    free(verdicts);
    free(recipes);
}

static void explore(campaign *self) {
    const kotlin_plan *plan = self->plan;
    test_support(self);
    for (size_t done = 0; done < plan->programs; done += JUDGE_BATCH) {
        if (self->totals[RESULT_DIFFERED] && !plan->keep_going)
            break;
        if (is_terminal(stdout))
            printf("%zu programs", done);
        fflush(stdout);
        size_t left = plan->programs - done;
        try_seeds(self, plan->seed + done, left < JUDGE_BATCH ? left : JUDGE_BATCH);
    }
    if (plan->keep_going)
        findings_print(&self->findings);
    refusals_print(&self->refusals);
}

static enum status conclude(const campaign *self) {
    const size_t *totals = self->totals;
    if (self->judge.unexplained) {
        puts("A batch failed, but not when it was run again in parts:");
        print_indented(stdout, "  | ", self->judge.unexplained);
    }
    if (!totals[RESULT_AGREED] && !totals[RESULT_DIFFERED])
        puts("Nothing was compared, as the compiler accepted no program.");
    printf("%zu agreed, %zu differed, %zu rejected\n", totals[RESULT_AGREED],
           totals[RESULT_DIFFERED], totals[RESULT_REJECTED]);
    if (totals[RESULT_DIFFERED])
        return STATUS_FAILS;
    return totals[RESULT_AGREED] && !self->judge.unexplained ? STATUS_CONFORMS
                                                             : STATUS_CANNOT_JUDGE;
}

enum status kotlin_campaign(const kotlin_plan *plan) {
    campaign self = {plan, .judge.compiler = plan->compiler};
    self.findings.shrinker = (kotlin_shrinker){.judge = &self.judge, .left_out = &self.left_out};
    kotlin_leave_out(&self.left_out, plan->without);
    process_setup();
    if (plan->replay) {
        kotlin_recipe recipe = recipe_parse(plan->replay);
        replay(&self, &recipe);
    } else {
        explore(&self);
    }
    enum status status = conclude(&self);
    findings_free(&self.findings);
    refusals_free(&self.refusals);
    free(self.judge.unexplained);
    strings_free(&self.left_out);
    return status;
}
