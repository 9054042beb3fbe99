/* `restep init`: a commented scene for a map, with the guess written out to be edited. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/cli.h"
#include "scene/map_scene.h"
#include "scene/select.h"
#include "support/file.h"

enum { MOST_NAMES = 40 };

static const char *output, *level;

static struct poptOption options[] = {
    {"output", 'o', POPT_ARG_STRING, &output, 0, "write this new file, and not to stdout", "SCENE"},
    {"level", 0, POPT_ARG_STRING, &level, 0, "the LDtk level, if not the first", "NAME"},
    POPT_TABLEEND};

/* The real path of a file's folder, ending in a slash; or NULL, with errno set. */
static const char *real_folder(rs_arena *arena, const char *file) {
    const char *folder = rs_path_beside(arena, file, ".");
    char *real = folder ? realpath(folder, NULL) : NULL;
    const char *kept = real ? RS_JOIN(arena, real, real[1] ? "/" : "") : NULL;
    free(real);
    return kept;
}

static const char *path_from(rs_arena *arena, const char *scene, const char *map) {
    const char *from = real_folder(arena, scene), *to = real_folder(arena, map), *path = "";
    size_t shared = 0;
    if (!from || !to)
        return NULL;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    for (from += shared; path && *from; from++)
        path = *from == '/' ? RS_JOIN(arena, path, "../") : path;
    return path ? RS_JOIN(arena, path, to + shared, rs_path_name(map)) : NULL;
}

static void write_level(FILE *file, const rs_map *map) {
    (void)fputs("level: ", file);
    rs_write_text(file, map->level);
    for (int32_t i = 0; map->levels.count > 1 && i < map->levels.count; i++) {
        (void)fputs(i == 0 ? "\n# The project's levels:\n#   " : i % 4 ? ", " : ",\n#   ", file);
        rs_write_text(file, map->levels.items[i]);
    }
    (void)fputc('\n', file);
}

static void write_bodies(FILE *file, const rs_scene *scene) {
    const rs_placement *first =
        scene->bodies.count ? scene->bodies.items : &(rs_placement){.kind = "walker"};
    const rs_setting *x = rs_settings_find(&first->fields, "x"),
                     *y = rs_settings_find(&first->fields, "y");
    (void)fprintf(file,
                  "\n# Without `bodies`, the map places them. To choose your own:\n"
                  "# bodies:\n"
                  "#   - {kind: %s, player: 0, at: [%s, %s]}\n"
                  "#   - {kind: goblin, from: {class: monster, optional: true}}\n",
                  first->kind, rs_fixed_text(x ? x->value : 0).text,
                  rs_fixed_text(y ? y->value : 0).text);
}

static void write_scene(FILE *file, const rs_scene *scene, const rs_map *map, const rs_rules *rules,
                        const char *reference) {
    (void)fputs("# Play this scene with: restep-view SCENE --play\nmap: ", file);
    rs_write_text(file, reference);
    (void)fputc('\n', file);
    if (map->level)
        write_level(file, map);
    (void)fprintf(file, "scale: %s  # of every default length and speed; 1 suits tiles of 16 px\n",
                  rs_fixed_text(scene->scale).text);
    (void)fputs("\n# A guess at what is what. The keys are solid, one_way, hazard, goal, pickup, "
                "platform and\n"
                "# zones. A matcher tests layer, class, name, property, tileset, tile, value, "
                "shaped and not.\n",
                file);
    rs_write_rules(file, rules, false);
    (void)fputs("\n\n# The map has:", file);
    rs_write_survey(file, map, "#   ", MOST_NAMES);
    (void)fputc('\n', file);
    write_bodies(file, scene);
}

static int save(cli *call, const rs_scene *scene, const rs_map *map, const rs_rules *rules) {
    const char *reference = output ? path_from(call->arena, output, map->path) : map->path;
    rs_draft draft = {.file = stdout};
    rs_error error;
    if (!reference)
        return cli_fail("%s: %s", output, strerror(errno));
    const char *valid = rs_valid_text(call->arena, reference, strlen(reference));
    if (!valid || strcmp(valid, reference) != 0 || strchr(reference, '\\'))
        return cli_fail("%s: a scene can name only a path that is UTF-8 and has no backslash",
                        reference);
    if (output && !rs_draft_open(&draft, output, &error))
        return cli_fail("%s", error.text);
    write_scene(draft.file, scene, map, rules, reference);
    if (output && !rs_draft_commit(&draft, &error))
        return cli_fail("%s", error.text);
    if (output)
        cli_note("wrote %s; to play it: restep-view %s --play", output, output);
    return CLI_FINE;
}

/* An error has room for only the start of a large map's survey. */
static int advise(cli *call, const rs_map *map) {
    char *text = NULL;
    size_t size = 0;
    FILE *page = open_memstream(&text, &size);
    if (page)
        rs_write_advice(page, map, MOST_NAMES);
    const char *line = page && fclose(page) == 0 ? text : "out of memory";
    (void)fprintf(stderr, "restep: %s\n", rs_printable(call->arena, line, true));
    free(text);
    return CLI_TROUBLE;
}

static int run(cli *call) {
    const char *path = call->arguments[0];
    struct stat status;
    if (output && stat(output, &status) == 0 && S_ISREG(status.st_mode))
        return cli_fail("%s: exists already; remove it, or name another file", output);
    if (output && rs_is_map_path(output))
        return cli_fail("%s: would be taken for a map; a scene's name ends in .yaml", output);
    rs_error error = {"out of memory"};
    rs_rules rules = {0};
    bool fair = false;
    rs_scene *scene = rs_scene_new(call->arena, call->game);
    const rs_map *map = scene ? rs_map_open(call->arena, path, level, &error) : NULL;
    if (!map || !rs_guess_rules(call->arena, call->game, map, &rules, &fair))
        return cli_fail("%s", error.text);
    if (!fair)
        return advise(call, map);
    scene->scale = rs_guess_scale(call->game, map);
    /* A guess that does not load is still written, since the scene is the place to mend it. */
    bool loads = rs_apply_rules(scene, map, &rules, &error) &&
                 rs_map_add_bodies(scene, map, &error) && rs_level_new(call->arena, scene, &error);
    if (!loads)
        cli_note("the scene needs mending before it runs: %s", error.text);
    return save(call, scene, map, &rules);
}

const cli_command cli_init = {
    "init",
    "MAP",
    "Write a scene for a Tiled or LDtk map, with a guess at what is solid",
    "restep init cave.tmx -o cave.yaml",
    1,
    1,
    0,
    options,
    run};
