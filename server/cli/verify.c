/* `restep verify`: replay logs against their hashes, and judge scenes by their expectations. */
#include "triage/verify.h"

#include <inttypes.h>

#include "cli/cli.h"
#include "cli/shared/junit.h"
#include "platform/clock.h"
#include "platform/guard.h"
#include "platform/inputs.h"
#include "run/record.h"
#include "triage/evidence.h"
#include "triage/run_up.h"

static const char *junit_path;
static int rollback, update;

static struct poptOption options[] = {
    {"rollback", 0, POPT_ARG_NONE, &rollback, 0,
     "also repeat every tick from a snapshot, to catch hidden state", NULL},
    {"update", 0, POPT_ARG_NONE, &update, 0,
     "record again the rules-changed logs whose expectations hold", NULL},
    {"junit", 0, POPT_ARG_STRING, &junit_path, 0, "write a JUnit XML report", "FILE"},
    POPT_TABLEEND};

typedef struct batch {
    const cli *call;
    rs_names paths;
    json_t **results; /* by path; each also has "lines" and "notes", for people */
    junit_case *cases;
    rs_passed_list passed_over; /* in all that have been reported */
} batch;

static void add_line(json_t *result, const char *key, const char *line) {
    json_array_append_new(json_object_get(result, key), cli_json_text(line));
}

static void explain_desync(const rs_run *run, const rs_verdict *verdict, json_t *result) {
    enum { MOST_FIELDS = 12 };
    json_object_set_new(result, "tick", json_integer(verdict->tick));
    json_object_set_new(result, "fields",
                        cli_json_differences(&verdict->fields, "recorded", "now"));
    add_line(result, "lines",
             rs_format(run->arena,
                       verdict->in_rollback ? "tick %" PRId64
                                              " differs when it is repeated from a snapshot: the "
                                              "code keeps state outside its fields"
                                            : "it parts from the log at tick %" PRId64,
                       verdict->tick));
    for (int32_t i = 0; i < rs_min(verdict->fields.count, MOST_FIELDS); i++)
        add_line(result, "lines",
                 rs_difference_line(&verdict->fields.items[i],
                                    verdict->in_rollback ? "first" : "recorded",
                                    verdict->in_rollback ? "then" : "now")
                     .text);
    if (verdict->fields.count > MOST_FIELDS)
        add_line(
            result, "lines",
            rs_format(run->arena, "and %d more fields", (int)verdict->fields.count - MOST_FIELDS));
    if (!verdict->in_rollback && !run->log->has_trail)
        add_line(result, "lines", "the log is lean, so it can't say in which field");
}

static void record_again(const rs_run *run, rs_verdict *verdict, json_t *result) {
    rs_line evidence;
    bool fine = rs_find_evidence(run, &evidence, &verdict->error);
    if (fine && *evidence.text) {
        add_line(result, "lines",
                 rs_format(run->arena, "it is kept as it is, since %s", evidence.text));
        add_line(result, "lines",
                 "to make a test of it: restep export LOG --expect-fixed -o TEST.yaml; then move "
                 "the log out of what is verified");
    } else if (fine) {
        rs_allow_replacing(run->path);
        fine = (rs_properties_put(run->arena, &run->scene->meta, "build", "restep " RS_VERSION) ||
                RS_NO_MEMORY(&verdict->error)) &&
               rs_record_scene(run->arena, run->driver, run->scene, run->path, !run->log->has_trail,
                               &verdict->error);
        verdict->status = RS_OK;
    }
    verdict->status = fine ? verdict->status : RS_UNREADABLE;
    json_object_set_new(result, "updated", json_boolean(verdict->status == RS_OK));
    if (verdict->status == RS_OK)
        add_line(result, "lines", "recorded again under today's rules");
}

static void judge(const batch *self, const rs_run *run, rs_verdict *verdict, json_t *result) {
    rs_verify(run, rollback, self->paths.count == 1 ? &cli_ticks_shown : NULL, verdict);
    json_object_set_new(result, "ticks",
                        json_integer(rs_run_last_tick(run) - rs_run_first_tick(run)));
    json_object_set_new(result, "truncated", json_boolean(run->is_cut));
    for (int32_t i = 0; i < run->scene->notes.count; i++)
        add_line(result, "notes", run->scene->notes.items[i]);
    if (update && verdict->status == RS_RULES_CHANGED && verdict->unmet.count == 0)
        record_again(run, verdict, result);
    if (verdict->status == RS_DESYNC || verdict->status == RS_RULES_CHANGED)
        explain_desync(run, verdict, result);
    if (verdict->status == RS_RUN_CRASHED) {
        json_object_set_new(result, "tick", json_integer(verdict->tick));
        add_line(result, "lines", verdict->error.text);
    }
    if (verdict->status == RS_OK && run->log && run->log->has_crash &&
        rs_run_last_tick(run) == rs_log_end(run->log))
        add_line(result, "lines", "the tick that crashed as it was recorded now finishes");
    if (run->scene->expect.lists_findings)
        cli_with_passed_over(&verdict->passed_over, result);
    for (int32_t i = 0; verdict->status != RS_DESYNC && i < verdict->unmet.count; i++)
        add_line(result, "lines", verdict->unmet.items[i]);
    if (run->dropped_expectations > 0 && verdict->status < RS_DAMAGED)
        add_line(result, "lines",
                 rs_format(run->arena,
                           "not judged, since only a part was played: %d of its expectations",
                           (int)run->dropped_expectations));
    if (!run->log && !verdict->has_expectations && verdict->status == RS_OK)
        add_line(result, "lines", "the scene has no expectations, so this shows only that it runs");
}

static void verify_one(void *context, int32_t index) {
    const batch *self = context;
    const char *path = self->paths.items[index];
    uint64_t start = rs_clock_nanoseconds();
    json_t *result = json_pack("{so sn si sb s[] s[]}", "path", cli_json_text(path), "status",
                               "ticks", 0, "truncated", false, "lines", "notes");
    rs_run run;
    rs_verdict verdict = {0};
    if (rs_run_open(&run, self->call->game, path, &self->call->run, &verdict.error) &&
        rs_warn_of_cut_off(&run, &verdict.error))
        judge(self, &run, &verdict, result);
    else
        verdict.status = run.damaged ? RS_DAMAGED : RS_UNREADABLE;
    if (verdict.status >= RS_DAMAGED)
        add_line(result, "lines", verdict.error.text);
    rs_run_close(&run);
    json_object_set_new(result, "status", json_string(rs_status_names[verdict.status]));
    self->results[index] = result;
    self->cases[index] = (junit_case){path, rs_status_names[verdict.status],
                                      .is_cut = json_is_true(json_object_get(result, "truncated")),
                                      .seconds = (double)(rs_clock_nanoseconds() - start) / 1e9,
                                      .outcome = verdict.status >= RS_DAMAGED ? RS_EXIT_TROUBLE
                                                 : verdict.status == RS_OK    ? RS_EXIT_FINE
                                                                              : RS_EXIT_FOUND};
}

/* The run's own list has gone with it, so the sum is made from the JSON. */
static void add_passed_over(batch *self, json_t *result, const char *key) {
    json_t *item = NULL;
    size_t i = 0;
    json_array_foreach(json_object_get(result, key), i, item) {
        const char *reason =
            RS_JOIN(self->call->arena, json_string_value(json_object_get(item, "reason")));
        if (reason)
            rs_add_passed_over(
                self->call->arena, &self->passed_over,
                (rs_passed_over){reason, json_string_value(json_object_get(item, "name")),
                                 json_integer_value(json_object_get(item, "body_ticks"))});
    }
}

static void report_one(void *context, int32_t index) {
    batch *self = context;
    json_t *result = self->results[index], *line = NULL;
    junit_case *test = &self->cases[index];
    json_int_t ticks = json_integer_value(json_object_get(result, "ticks"));
    size_t i = 0;
    json_array_foreach(json_object_get(result, "notes"), i, line)
        rs_complain("%s", json_string_value(line));
    if (!self->call->json && test->outcome == RS_EXIT_TROUBLE)
        rs_say("%-13s %s", test->status, test->name);
    else if (!self->call->json)
        rs_say("%-13s %s (%lld tick%s%s)", test->status, test->name, ticks, ticks == 1 ? "" : "s",
               json_is_true(json_object_get(result, "truncated")) ? ", truncated" : "");
    rs_buffer text = {0};
    json_array_foreach(json_object_get(result, "lines"), i, line) {
        if (test->outcome == RS_EXIT_TROUBLE)
            rs_trouble("%s", json_string_value(line));
        else if (!self->call->json)
            rs_say("  %s", json_string_value(line));
        rs_buffer_append(&text, "\n", i > 0);
        rs_buffer_append(&text, json_string_value(line), json_string_length(line));
    }
    test->text = rs_valid_text(self->call->arena, (const char *)text.bytes, text.size);
    rs_buffer_free(&text);
    add_passed_over(self, result, "passed_over");
    add_passed_over(self, result, "unchecked");
    json_object_del(result, "lines");
    json_object_del(result, "notes");
    if (test->text && *test->text)
        json_object_set_new(result, "text", json_string(test->text));
}

static int run(cli *call) {
    const rs_run_options *given = &call->run;
    if (update &&
        (given->ticks || given->from || given->to || given->solver || given->set || given->inputs))
        return rs_trouble(
            "--update replaces whole logs, so it takes no option that changes the run");
    rs_error error;
    if (junit_path && !rs_may_replace(junit_path, RS_CONTENT_JUNIT, &error))
        return rs_trouble("--junit: %s", error.text);
    batch self = {.call = call};
    if (!cli_list_runs(call, &self.paths))
        return RS_EXIT_TROUBLE;
    self.results = RS_NEW(call->arena, json_t *, self.paths.count);
    self.cases = RS_NEW(call->arena, junit_case, self.paths.count);
    if (!self.results || !self.cases)
        return rs_trouble("out of memory");
    call->run.needs_code = true;
    cli_parallel(call->jobs, self.paths.count, "verified", verify_one, report_one, &self);

    json_t *results = json_array();
    int status = RS_EXIT_FINE, failed = 0, cut = 0;
    for (int32_t i = 0; i < self.paths.count; i++) {
        json_array_append_new(results, self.results[i]);
        status = rs_max(status, self.cases[i].outcome);
        cut += self.cases[i].is_cut;
        failed += self.cases[i].outcome != RS_EXIT_FINE;
    }
    if (!call->json)
        cli_say_passed_over(&self.passed_over);
    if (call->json)
        cli_print_json(json_pack("{sO}", "results", results));
    else if (self.paths.count != 1)
        rs_say("%d passed, %d failed%s", (int)self.paths.count - failed, failed,
               cut > 0 ? rs_line_of("; %d of the logs %s cut", cut, cut == 1 ? "is" : "are").text
                       : "");
    json_decref(results);
    return junit_path && !junit_write(call->arena, junit_path, "verify", self.cases,
                                      self.paths.count, &error)
               ? rs_trouble("%s", error.text)
               : status;
}

const cli_command cli_verify = {"verify",
                                "PATH...",
                                "Replay logs against their hashes, then judge expectations",
                                "restep verify replays/ --junit report.xml",
                                1,
                                INT32_MAX,
                                CLI_SIMULATES | CLI_ENGINE | CLI_JSON | CLI_JOBS,
                                options,
                                run};
