// Bring your own controller. Jolt's CharacterVirtual moves the character, and Surefoot adds only
// ground modifiers, the stop prediction, contact events, footsteps and surfaces.

#include <surefoot/adapters/jolt.hpp>
#include <surefoot/surefoot.hpp>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/RegisterTypes.h>

#include <cstdio>

using namespace surefoot;

constexpr SurfaceId stone{"stone"};
constexpr SurfaceId sand{"sand"};
constexpr ImpactId footstep{"footstep"};

bool run() {
    JPH::BroadPhaseLayerInterfaceTable layers(1, 1);
    const JPH::ObjectVsBroadPhaseLayerFilter every_layer;
    const JPH::ObjectLayerPairFilter every_pair;
    JPH::PhysicsSystem system;
    system.Init(64, 0, 64, 64, layers, every_layer, every_pair);
    JPH::TempAllocatorMalloc scratch;

    const auto add_box = [&](JPH::RVec3 centre, JPH::Vec3 half_size) {
        return system.GetBodyInterface().CreateAndAddBody(
            {new JPH::BoxShape(half_size), centre, JPH::Quat::sIdentity(), JPH::EMotionType::Static,
             0},
            JPH::EActivation::DontActivate);
    };
    add_box({0, -0.5F, 0}, {4, 0.5F, 5});
    const JPH::BodyID beach = add_box({8, -0.5F, 0}, {4, 0.5F, 5});
    const JPH::BodyID wall = add_box({8.5F, 1.5F, 0}, {0.5F, 1.5F, 5});

    JPH::CharacterVirtualSettings shape;
    shape.mShape = new JPH::CapsuleShape(0.6F, 0.3F);
    shape.mShapeOffset = {0, 0.9F, 0};
    JPH::CharacterVirtual controller(&shape, JPH::RVec3::sZero(), JPH::Quat::sIdentity(), &system);

    const JoltWorld world(system, {.describe_body = [&](const JPH::Body& body, Collider& collider) {
                              collider.surface = body.GetID() == beach ? sand : stone;
                          }});
    const MotorSettings size{.radius = 0.3F, .height = 1.8F};
    const Curve wall_glide = LocomotionSettings{}.wall_glide;
    const GroundModifiers modifiers{{.surface = sand, .speed = 0.5F}};
    const FeetSettings feet{.mode = FootMode::fixed_interval, .impact = footstep};
    SurfaceManager surfaces(
        {.types = {{.id = sand, .effects = {{footstep, EffectId{"crunch"}}}}},
         .effects = {{.id = EffectId{"crunch"}, .audio = {.clips = {SoundId{"crunch"}}}}}});
    Body body{.forward = {1, 0, 0}};
    FeetState<2> feet_state;
    ContactState contacts;

    constexpr float dt = 1.0F / 60.0F;
    const glm::vec3 stick(1, 0, 0);
    bool blocked = false;
    float last_speed = 0.0F;
    int crunches = 0;
    int wall_touches = 0;
    for (int tick = 0; tick < 300; ++tick) {
        // Before the move: what is underfoot, and would walking on get anywhere?
        const auto ground = world.cast_ray({body.position + glm::dvec3(0, 0.1, 0), -body.up, 0.3F});
        const float speed =
            4.0F * modifier_for(modifiers, ground ? ground->collider.surface : SurfaceId{}).speed;
        const StopQuery query{.body = body, .input = stick, .was_blocked = blocked};
        blocked = blocks_the_way(predict_stop({}, size, wall_glide, query, world).ahead);
        body.moving = !blocked;
        body.velocity = stick * (blocked ? 0.0F : speed);
        last_speed = blocked ? last_speed : speed;

        // Jolt's move.
        controller.SetLinearVelocity({body.velocity.x, -1.0F, body.velocity.z});
        controller.ExtendedUpdate(dt, system.GetGravity(), {}, {}, {}, {}, {}, scratch);
        const JPH::RVec3 soles = controller.GetPosition();
        body.position = {soles.GetX(), soles.GetY(), soles.GetZ()};
        body.grounded = controller.IsSupported();

        // After it: contacts, footsteps and their effects.
        CharacterEvents events;
        const Capsule capsule = standing_capsule(body.position, body.up, size.radius, size.height);
        track_contacts({.margin = 0.15F}, contacts, {capsule, body.velocity}, world,
                       events.contacts);
        for (const ContactEvent& event : events.contacts) {
            const bool is_wall = event.hit.collider.body == JoltWorld::body_id(wall);
            wall_touches += is_wall && event.phase == ContactPhase::enter ? 1 : 0;
        }
        update_feet(feet, feet_state, {.body = body}, NoPose{}, world, dt, events);
        for (const Footstep& step : events.footsteps) {
            surfaces.play(step.impact, world, [&](const AudioRequest& /*sound*/) { ++crunches; });
        }
        surfaces.update(dt, world);
    }
    std::printf("%d crunches at %.1f m/s; met the wall %d time, and stopped at x = %.2f\n",
                crunches, last_speed, wall_touches, body.position.x);
    // 3.6 m of sand at 2 m/s is six beats of 0.3 s. None may follow at the wall.
    return std::abs(crunches - 6) <= 1 && blocked && wall_touches == 1;
}

int main() {
    JPH::RegisterDefaultAllocator();
    JPH::Factory factory;
    JPH::Factory::sInstance = &factory;
    JPH::RegisterTypes();
    const bool happened = run();
    JPH::UnregisterTypes();
    JPH::Factory::sInstance = nullptr;
    return happened ? 0 : 1;
}
