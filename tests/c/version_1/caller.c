// Built with the header of version 1, which is kept beside it unchanged. Each struct lies among
// bytes that are not zero, as does its padding, so reading or writing beyond its fields shows.

#include "surefoot.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FILL = 0xA5, ROOM = 512 };

static void must(int holds, const char* what) {
    if (!holds) {
        fprintf(stderr, "%s: %s\n", what, surefoot_last_error());
        exit(1);
    }
}

/// Zeroes the first `fields` bytes, and sets the size.
static void* among_rubbish(size_t size, size_t fields) {
    const uint32_t own = (uint32_t)size;
    void* room = memset(malloc(ROOM), FILL, ROOM);
    return memcpy(memset(room, 0, fields), &own, sizeof own);
}
#define NEW(Struct, last) \
    among_rubbish(sizeof(Struct), offsetof(Struct, last) + sizeof(((Struct*)0)->last))

static void check_and_free(void* room, size_t size) {
    for (size_t i = size; i < ROOM; ++i) {
        must(((unsigned char*)room)[i] == FILL, "a byte beyond a struct was written");
    }
    free(room);
}

static void meet_nothing(void* user, const SurefootQuery* query) {
    (void)query;
    ++*(int*)user;
}

int main(void) {
    static const float corners[] = {-50, 0, -50, -50, 0, 150, 150, 0, -50};
    static const uint32_t triangle[] = {0, 1, 2};
    const double start[3] = {0, 0, 0};
    SurefootMeshInfo* mesh = NEW(SurefootMeshInfo, kind);
    SurefootWorldCallbacks* callbacks = NEW(SurefootWorldCallbacks, body_transform);
    SurefootInput* input = NEW(SurefootInput, impulse);
    SurefootPose* pose = NEW(SurefootPose, clip_count);
    SurefootEvent* event = NEW(SurefootEvent, max_impulse);
    SurefootCharacterInfo* info = NEW(SurefootCharacterInfo, contacts);
    SurefootWorld* world = NULL;
    SurefootWorld* empty = NULL;
    SurefootCharacter* character = NULL;
    uint64_t body = 0;
    int steps = 0;
    int queries = 0;
    mesh->vertex_count = 3;
    mesh->positions = corners;
    mesh->triangle_count = 1;
    mesh->triangles = triangle;
    callbacks->user = &queries;
    callbacks->cast_ray = callbacks->sweep = callbacks->overlap = meet_nothing;
    input->move[0] = 1;
    must(SUREFOOT_C_VERSION == 1 && surefoot_version() > 1, "versions");
    must(!surefoot_world_create(NULL, &world) && !surefoot_world_add_mesh(world, mesh, &body) &&
             !surefoot_world_create(callbacks, &empty) &&
             !surefoot_character_create(NULL, start, 1, &character),
         "setting up");
    for (int tick = 0; tick < 180; ++tick) {
        must(!surefoot_character_tick(character, world, NULL, input, 1.0F / 60) &&
                 !surefoot_character_update_feet(character, world, NULL, pose, 1.0F / 60),
             "a tick");
        while (surefoot_character_next_event(character, event) == SUREFOOT_OK) {
            steps += event->kind == SUREFOOT_FOOTSTEP;
        }
    }
    // Three seconds at 4 m/s, less the time to get up to that.
    must(!surefoot_character_get(character, info) && info->grounded && info->position[0] > 11 &&
             info->position[0] < 12 && steps > 5 && info->size == sizeof *info,
         "the walk");
    must(!surefoot_character_tick(character, empty, NULL, input, 0.5F) && queries > 0 &&
             !surefoot_character_get(character, info) && !info->grounded,
         "the fall");
    surefoot_character_destroy(character);
    surefoot_world_destroy(world);
    surefoot_world_destroy(empty);
    check_and_free(mesh, sizeof *mesh);
    check_and_free(callbacks, sizeof *callbacks);
    check_and_free(input, sizeof *input);
    check_and_free(pose, sizeof *pose);
    check_and_free(event, sizeof *event);
    check_and_free(info, sizeof *info);
    return 0;
}
