/* `restep shrink`: the shortest, simplest inputs that still show a finding. */
#include "triage/shrink/shrink.h"

#include <inttypes.h>

#include "cli/cli.h"
#include "platform/guard.h"
#include "run/record.h"
#include "triage/check.h"
#include "triage/shrink/revision.h"

static const char *output, *wanted_kind;

static struct poptOption options[] = {
    {"output", 'o', POPT_ARG_STRING, &output, 0, "record the result into this file", "LOG"},
    {"finding", 0, POPT_ARG_STRING, &wanted_kind, 0,
     "keep a finding of this kind; the default is the first that was marked, else the first",
     "KIND"},
    POPT_TABLEEND};

static bool show_work(void *context, int64_t done, int64_t total) {
    (void)context;
    rs_show_progress("shrinking: %" PRId64 "%% of the effort for this start", 100 * done / total);
    return true;
}

static void report(const cli *call, const rs_run *run, const rs_shrunk *shrunk) {
    int64_t first = shrunk->scene->first_tick, ticks = shrunk->scene->script.last_tick - first;
    if (call->json) {
        cli_print_json(json_pack(
            "{sb so sI sI si sb so}", "truncated", run->is_cut, "log", cli_json_text(output),
            "first_tick", (json_int_t)first, "ticks", (json_int_t)ticks, "changes", shrunk->changes,
            "snapshot", shrunk->from_snapshot, "finding", cli_json_finding(&shrunk->finding)));
        return;
    }
    rs_say("%s", cli_finding_line(&shrunk->finding).text);
    cli_say_allow(&shrunk->finding, "  ");
    rs_say("%s: %" PRId64 " tick%s and %d change%s of input, from %" PRId64 " and %d", output,
           ticks, ticks == 1 ? "" : "s", shrunk->changes, shrunk->changes == 1 ? "" : "s",
           rs_run_last_tick(run) - rs_run_first_tick(run),
           rs_script_change_ticks(&run->scene->script));
    if (run->is_cut)
        cli_say_cut(run->path);
    if (shrunk->from_snapshot)
        rs_say("it starts from a snapshot, at tick %" PRId64 ", since the way there is long",
               first);
}

static int shrink(cli *call, const rs_run *run) {
    rs_checked_run checked;
    rs_error error;
    if (!rs_may_replace(output, RS_CONTENT_LOG, &error))
        return rs_trouble("%s", error.text);
    if (!rs_check_run(call->arena, run, &cli_ticks_shown, &checked, &error))
        return rs_trouble("%s", error.text);
    if (checked.desynced)
        cli_warn_of_desync(run, rs_run_last_tick(run));
    int32_t chosen = rs_choose_finding(&checked, wanted_kind, -1);
    if (chosen < 0)
        return rs_trouble("%s shows no %s, so there is nothing to shrink it to%s", run->path,
                          wanted_kind ? wanted_kind : "finding",
                          checked.finding_count > 0 ? "; `restep check` lists what it does show"
                                                    : "");
    rs_shrink_task task = {rs_run_source(run), checked.findings[chosen], RS_SHRINK_BUDGET,
                           &(rs_progress){show_work, NULL}};
    rs_shrunk shrunk;
    if (!rs_shrink(call->arena, &task, &shrunk, &error) ||
        !(rs_keep_marks(&checked, chosen, shrunk.finding.to, shrunk.scene) ||
          RS_NO_MEMORY(&error)) ||
        !rs_record_scene(call->arena, run->driver, shrunk.scene, output, false, &error))
        return rs_trouble("%s", error.text);
    report(call, run, &shrunk);
    return RS_EXIT_FINE;
}

static int run(cli *call) {
    if (!output)
        return rs_trouble("shrink needs -o LOG, for its result");
    call->run.needs_code = true;
    return cli_is_finding_kind(call, wanted_kind) ? cli_with_run(call, shrink) : RS_EXIT_TROUBLE;
}

const cli_command cli_shrink = {
    "shrink",
    "RUN -o LOG",
    "Cut a run down to the shortest, simplest inputs that still show its bug",
    "restep shrink session.rlog -o bug.rlog",
    1,
    1,
    CLI_SIMULATES | CLI_ENGINE | CLI_JUDGES | CLI_RECORDS | CLI_JSON,
    options,
    run};
