// A character walks over a wooden floor and jumps, from C. It prints each sound, and fails unless
// there were steps and a landing.

#include <surefoot/c/surefoot.h>

#include <stdio.h>
#include <stdlib.h>

static const char character_json[] =
    "{\"format\": \"surefoot-character\", \"version\": 1,"
    " \"feet\": {\"mode\": \"fixed_interval\", \"impact\": \"step\","
    "            \"landing\": {\"type\": \"landing\"}}}";

static const char surfaces_json[] =
    "{\"format\": \"surefoot-surfaces\", \"version\": 1,"
    " \"types\": {\"wood\": {\"step\": \"knock\", \"landing\": \"thud\"}},"
    " \"effects\": {\"knock\": {\"audio\": {\"clips\": [\"knock.wav\"]}},"
    "               \"thud\": {\"audio\": {\"clips\": [\"thud.wav\"]}}}}";

static void must(SurefootStatus status) {
    if (status != SUREFOOT_OK) {
        fprintf(stderr, "%s\n", surefoot_last_error());
        exit(1);
    }
}

static SurefootWorld* make_floor(void) {
    static const float corners[] = {-50, 0, -50, -50, 0, 50, 50, 0, 50, 50, 0, -50};
    static const uint32_t triangles[] = {0, 1, 2, 0, 2, 3};
    const SurefootMeshInfo floor = {.size = sizeof floor,
                                    .vertex_count = 4,
                                    .positions = corners,
                                    .triangle_count = 2,
                                    .triangles = triangles,
                                    .surface = surefoot_id("wood")};
    SurefootWorld* world = NULL;
    uint64_t body = 0;
    must(surefoot_world_create(NULL, &world));
    must(surefoot_world_add_mesh(world, &floor, &body));
    return world;
}

int main(void) {
    const float dt = 1.0F / 60.0F;
    const double start[3] = {0.0, 0.0, 0.0};
    SurefootWorld* world = make_floor();
    SurefootSurfaces* surfaces = NULL;
    SurefootCharacter* character = NULL;
    must(surefoot_surfaces_create(surfaces_json, &surfaces));
    must(surefoot_character_create(character_json, start, 1, &character));

    int steps = 0;
    int landings = 0;
    for (int frame = 0; frame < 240; ++frame) {
        const SurefootInput input = {
            .size = sizeof input, .buttons = frame == 120 ? SUREFOOT_JUMP : 0, .move = {1, 0, 0}};
        const SurefootPose pose = {.size = sizeof pose};  // a timer needs no skeleton
        must(surefoot_character_tick(character, world, surfaces, &input, dt));
        must(surefoot_character_update_feet(character, world, surfaces, &pose, dt));
        must(surefoot_surfaces_update(surfaces, world, dt));

        SurefootEvent event = {.size = sizeof event};
        while (surefoot_character_next_event(character, &event) == SUREFOOT_OK) {
            steps += event.kind == SUREFOOT_FOOTSTEP;
        }
        SurefootEffect effect = {.size = sizeof effect};
        while (surefoot_surfaces_next_effect(surfaces, &effect) == SUREFOOT_OK) {
            const int is_thud = effect.name == surefoot_id("thud.wav");
            landings += is_thud;
            printf("%s at x = %.2f m\n", is_thud ? "thud" : "knock", effect.position[0]);
        }
    }
    surefoot_character_destroy(character);
    surefoot_surfaces_destroy(surfaces);
    surefoot_world_destroy(world);
    return steps >= 8 && landings == 1 ? 0 : 1;
}
