/* Refuses maps in a build that lacks the map readers, which override these. */
#include <strings.h>

#include "scene/map_scene.h"
#include "support/file.h"
#include "support/format.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
#define WEAK __attribute__((weak))

WEAK bool rs_is_map_path(const char *path) {
    return rs_same(rs_path_extension(path), "tmx");
}
WEAK const rs_map *rs_map_attach(rs_scene *scene, rs_arena *scratch, const char *path,
                                 const char *level, rs_error *error) {
    rs_fail(error, "%s: this build reads no maps", path);
    return NULL;
}
WEAK bool rs_map_guess_scale(rs_scene *scene, const rs_map *map, rs_error *error) {
    return false;
}
WEAK bool rs_map_select(rs_scene *scene, const rs_map *map, struct rs_yaml *file,
                        yaml_node_t *select, rs_error *error) {
    return false;
}
WEAK bool rs_map_find_places(rs_scene *scene, const rs_map *map, struct rs_yaml *file,
                             yaml_node_t *matcher, rs_map_places *places, rs_error *error) {
    return false;
}
WEAK bool rs_map_stand_bodies(rs_scene *scene, const rs_map_footing *footings, int32_t count,
                              rs_error *error) {
    return false;
}
WEAK bool rs_map_add_bodies(rs_scene *scene, const rs_map *map, rs_error *error) {
    return false;
}
