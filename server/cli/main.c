/* `restep`: choosing a command, reading its options, and loading a game's module. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "cli/cli.h"

#define COMMANDS(X) \
    X(run) X(serve) X(verify) X(check) X(trace) X(info) X(init) X(diff) X(export) X(shrink) X(hunt)
#define DECLARE(name) extern const cli_command cli_##name;
#define LIST(name) &cli_##name,
COMMANDS(DECLARE)
static const cli_command *const commands[] = {COMMANDS(LIST)};

enum { MOST_JOBS = 1024, MOST_SHARDS = 1000000 };

/* Where popt puts the shared options. */
static rs_run_options run_options;
static const char *module_path, *jobs_text, *shard_text;
static int wants_json, wants_help;

#define AS_POPT(name, argument, help) \
    {#name, 0, POPT_ARG_STRING, &run_options.name, 0, help, argument},
static struct poptOption simulating[] = {
    RS_RUN_OPTIONS(AS_POPT){"set", 0, POPT_ARG_ARGV, &run_options.set, 0,
                            "change a tunable, as walker.bounciness=0.25; repeatable", "KEY=VALUE"},
    {"game", 0, POPT_ARG_STRING, &module_path, 0, "use this game module", "MODULE.so"},
    POPT_TABLEEND};
static struct poptOption recording[] = {{"meta", 0, POPT_ARG_ARGV, &run_options.meta, 0,
                                         "store this in the log; repeatable", "KEY=VALUE"},
                                        POPT_TABLEEND};
static struct poptOption printing[] = {
    {"json", 0, POPT_ARG_NONE, &wants_json, 0, "print JSON", NULL}, POPT_TABLEEND};
static struct poptOption sharing[] = {
    {"jobs", 'j', POPT_ARG_STRING, &jobs_text, 0,
     "use this many threads; the default is one for each core", "N"},
    {"shard", 0, POPT_ARG_STRING, &shard_text, 0, "do only part I of N, counting from 1", "I/N"},
    POPT_TABLEEND};
static struct poptOption helping[] = {
    {"help", 'h', POPT_ARG_NONE, &wants_help, 0, "show this", NULL}, POPT_TABLEEND};
static struct poptOption nothing[] = {POPT_TABLEEND};

static void list_commands(FILE *stream) {
    (void)fputs(
        "Usage: restep COMMAND [OPTION...]\n"
        "Records, replays and explains a platformer's movement and collision.\n\nCommands:\n",
        stream);
    for (int32_t i = 0; i < RS_COUNT(commands); i++)
        (void)fprintf(stream, "  %-8s %s\n", commands[i]->name, commands[i]->summary);
    (void)fputs(
        "\nRUN is a log, a scene or a map. `restep COMMAND --help` lists a command's options,\n"
        "and `restep --version` prints the version.\n"
        "Exit status: 0 fine; 1 something was found; 2 bad usage, or a file that can't be used.\n"
        "\nExample:\n  restep check bug.rlog\n",
        stream);
}

/* The module stays loaded for as long as the program runs. */
static bool load_module(rs_arena *arena, rs_game *game, const char *path) {
    static uv_lib_t library;
    void *module = NULL;
    rs_error error;
    /* Without a slash, the system would look for it among its own libraries. */
    const char *file = strchr(path, '/') ? path : RS_JOIN(arena, "./", path);
    if (uv_dlopen(file ? file : path, &library) != 0)
        cli_fail("--game: %s", uv_dlerror(&library));
    else if (uv_dlsym(&library, "restep_module", &module) != 0 || !module)
        cli_fail("--game: %s is no restep module: it has no RS_MODULE", path);
    else if (!rs_game_add_module(game, module, &error))
        cli_fail("--game: %s: %s", path, error.text);
    else
        return true;
    return false;
}

static bool read_shard(cli *call) {
    const char *slash = strchr(shard_text, '/');
    const char *part =
        slash ? rs_format(call->arena, "%.*s", (int)(slash - shard_text), shard_text) : NULL;
    int64_t index = 0, count = 0;
    if (!part || !rs_parse_integer(part, &index) || !rs_parse_integer(slash + 1, &count) ||
        index < 1 || index > count || count > MOST_SHARDS) {
        cli_fail("--shard takes I/N, with I from 1 to N, not '%s'", shard_text);
        return false;
    }
    call->shard = (int32_t)index - 1;
    call->shard_count = (int32_t)count;
    return true;
}

static int call_command(const cli_command *command, const char *const *arguments, int32_t count,
                        rs_arena *arena) {
    rs_game *game = rs_game_new(arena);
    int64_t jobs = uv_available_parallelism();
    cli call = {arena, game, run_options, wants_json, arguments, count, .shard_count = 1};
    if (!game)
        return cli_fail("out of memory");
    if (!cli_integer("jobs", jobs_text, 1, MOST_JOBS, &jobs) ||
        (shard_text && !read_shard(&call)) ||
        (module_path && !load_module(arena, game, module_path)))
        return CLI_TROUBLE;
    call.jobs = (int32_t)jobs;
    return command->run(&call);
}

static int parse_and_call(const cli_command *command, poptContext options, rs_arena *arena) {
    int result = poptGetNextOpt(options);
    if (result < -1)
        return cli_fail("%s: %s; see `restep %s --help`", poptBadOption(options, 0),
                        poptStrerror(result), command->name);
    if (wants_help) {
        poptSetOtherOptionHelp(options, rs_format(arena, "%s %s [OPTION...]\n%s\n", command->name,
                                                  command->arguments, command->summary));
        poptPrintHelp(options, stdout, 0);
        printf("\nExample:\n  %s\n", command->example);
        return CLI_FINE;
    }
    const char **arguments = poptGetArgs(options);
    int32_t count = 0;
    while (arguments && arguments[count])
        count++;
    if (count < command->least || count > command->most)
        return cli_fail("usage: restep %s %s; see `restep %s --help`", command->name,
                        command->arguments, command->name);
    return call_command(command, arguments, count, arena);
}

#define INCLUDE(table, wanted) \
    { NULL, 0, POPT_ARG_INCLUDE_TABLE, (wanted) ? (table) : nothing, 0, NULL, NULL }

/* `arguments` starts with the program's name. */
static int run_command(const cli_command *command, int count, const char **arguments) {
    struct poptOption table[] = {INCLUDE(command->options, command->options),
                                 INCLUDE(printing, command->takes & CLI_JSON),
                                 INCLUDE(sharing, command->takes & CLI_JOBS),
                                 INCLUDE(recording, command->takes & CLI_RECORDS),
                                 INCLUDE(simulating, command->takes & CLI_SIMULATES),
                                 INCLUDE(helping, true),
                                 POPT_TABLEEND};
    rs_arena *arena = rs_arena_new();
    poptContext options = poptGetContext(NULL, count, arguments, table, POPT_CONTEXT_NO_EXEC);
    int status =
        arena && options ? parse_and_call(command, options, arena) : cli_fail("out of memory");
    poptFreeContext(options);
    rs_arena_free(arena);
    return status;
}

static int dispatch(int count, const char **arguments) {
    const char *name = count > 1 ? arguments[1] : NULL;
    bool asks_help = rs_same(name, "--help") || rs_same(name, "-h") || rs_same(name, "help");
    if (!name || asks_help) {
        list_commands(name ? stdout : stderr);
        return name ? CLI_FINE : CLI_TROUBLE;
    }
    if (rs_same(name, "--version")) {
        cli_say("restep %s", rs_version());
        return CLI_FINE;
    }
    const char *names[RS_COUNT(commands)];
    for (int32_t i = 0; i < RS_COUNT(commands); i++)
        names[i] = commands[i]->name;
    rs_error error;
    int32_t index = rs_choose(names, RS_COUNT(commands), name, "command", &error);
    if (index < 0)
        return cli_fail("%s", error.text);
    arguments[1] = arguments[0];
    return run_command(commands[index], count - 1, arguments + 1);
}

int main(int count, char **arguments) {
    int status = dispatch(count, (const char **)arguments);
    cli_progress("%s", "");
    if (fflush(stdout) != 0 || ferror(stdout))
        return cli_fail("the output could not be written: %s", strerror(errno));
    return status;
}
