// The contact tracker alone: enter, stay and exit for a capsule that anything may move.

#include <surefoot/contacts/contact_tracker.hpp>
#include <surefoot/physics/mesh_world.hpp>

#include <cstdio>

int main() {
    using namespace surefoot;

    MeshWorld world;
    const BodyId coin = world.add({.shape = SphereShape{0.2F},
                                   .transform = {.position = {2, 1, 0}},
                                   .kind = BodyKind::trigger});
    const BodyId door = world.add(box_between({5, 0, -1}, {5.2, 2, 1}));

    const ContactSettings settings{.margin = 0.05F};
    ContactState state;
    glm::dvec3 soles(0.0);

    constexpr float dt = 1.0F / 60.0F;
    std::string story;
    int ticks_at_door = 0;
    for (int tick = 0; tick < 240; ++tick) {
        const glm::vec3 velocity(soles.x < 4.68 ? 2.0F : 0.0F, 0.0F, 0.0F);
        soles += glm::dvec3(velocity * dt);

        ContactEvents events;
        track_contacts(
            settings, state,
            {.capsule = standing_capsule(soles, {0, 1, 0}, 0.3F, 1.8F), .velocity = velocity},
            world, events);

        for (const ContactEvent& event : events) {
            const BodyId body = event.hit.collider.body;
            const std::string name = body == coin ? "coin" : "door";
            if (event.phase == ContactPhase::enter) {
                story += "enter " + name + ", ";
                std::printf("meets the %s at %.1f m/s\n", name.c_str(), event.closing_speed);
            } else if (event.phase == ContactPhase::exit) {
                story += "exit " + name + ", ";
            } else if (body == door && ++ticks_at_door == 30) {
                world.remove(door);  // a body that is removed still gets its exit
            }
        }
    }
    std::printf("%sthe end\n", story.c_str());
    return story == "enter coin, exit coin, enter door, exit door, " ? 0 : 1;
}
