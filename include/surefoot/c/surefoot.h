/// @file
/// Surefoot for C99, and for any language that can call C. Link `surefoot::c`.
///
/// - A function that can fail returns a `SurefootStatus`, and `surefoot_last_error` says why.
/// - Zero each struct, and set its `size` to its `sizeof`. Later versions add fields only at the
///   end, and take those that an older caller lacks to be zero.
/// - Text is UTF-8 and ends in a zero. What you pass in is copied.
/// - A handle serves one thread at a time. Characters may share a world that is not being changed.
/// - Units are metres and seconds. A rotation is a quaternion as x, y, z, w.
#ifndef SUREFOOT_C_SUREFOOT_H
#define SUREFOOT_C_SUREFOOT_H

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C
#include <stddef.h>
#include <stdint.h>

/// Marks the functions that the shared library exports.
#if defined(_WIN32) && defined(SUREFOOT_C_BUILD)
#define SUREFOOT_C_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SUREFOOT_C_API __attribute__((visibility("default")))
#else
#define SUREFOOT_C_API
#endif

/// The version of this header. A library serves every header up to its own.
#define SUREFOOT_C_VERSION 2

#ifdef __cplusplus
extern "C" {
#endif

/// One of `SurefootStatusCode`.
typedef int32_t SurefootStatus;

/// How a call went. A call that fails changes nothing, unless its comment says otherwise.
enum SurefootStatusCode {
    SUREFOOT_OK = 0,            ///< It worked.
    SUREFOOT_EMPTY = 1,         ///< There is no next item. This is no failure.
    SUREFOOT_BAD_ARGUMENT = 2,  ///< Null, NaN, an index out of range or a wrong `size`.
    SUREFOOT_BAD_DATA = 3,      ///< Settings, a rig, steps or a snapshot that cannot be used.
    SUREFOOT_SHORT_BUFFER = 4,  ///< The buffer is too small. `needed` has been set.
    SUREFOOT_FAILED = 5,        ///< Out of memory, or a callback threw.
    SUREFOOT_TIME_CUT = 6       ///< It worked, but `dt` was over 1 s and was cut to that.
};

/// The library's `SUREFOOT_C_VERSION`.
SUREFOOT_C_API uint32_t surefoot_version(void);
/// Why this thread's last failed call failed. It lasts until the thread's next failure.
SUREFOOT_C_API const char* surefoot_last_error(void);
/// The id of a surface, sound or other name, as events and effects carry it. 0 for null.
SUREFOOT_C_API uint32_t surefoot_id(const char* name);

// Baking.

/// A skeleton, with its skin and clips.
typedef struct SurefootRig SurefootRig;
/// The steps of a rig's clips.
typedef struct SurefootSteps SurefootSteps;

/// A skeleton. A matrix is 16 floats, column by column, from a joint's space to the model's.
typedef struct SurefootRigInfo {
    uint32_t size;             ///< `sizeof` this struct.
    uint32_t joint_count;      ///< From 1 to 4096.
    const char* const* names;  ///< One for each joint.
    const int32_t* parents;    ///< For each joint, an earlier one or -1.
    const float* rest;         ///< A matrix for each joint.
    float metres_per_unit;     ///< The model's unit of length.
    int32_t up_axis;           ///< 0, 1 or 2 for X, Y or Z.
} SurefootRigInfo;

/// Skin in the rest pose. Triangles are not needed.
typedef struct SurefootSkinInfo {
    uint32_t size;           ///< `sizeof` this struct.
    uint32_t vertex_count;   ///< At least 1.
    const float* positions;  ///< Three for each vertex, in the model's space.
    const int32_t* joints;   ///< Four for each vertex. One with no weight is not read.
    const float* weights;    ///< Four for each vertex. They need not add up to 1.
} SurefootSkinInfo;

/// A clip, sampled at every frame.
typedef struct SurefootClipInfo {
    uint32_t size;         ///< `sizeof` this struct.
    uint32_t frame_count;  ///< At least 1.
    const char* name;      ///< Steps are matched to clips by it.
    double frame_rate;     ///< Frames a second.
    const float* poses;    ///< For each frame in turn, a matrix for each joint.
    const void* unused;    ///< Version 1 had padding here, on some machines.
} SurefootClipInfo;

/// Makes a rig with no skin and no clips.
SUREFOOT_C_API SurefootStatus surefoot_rig_create(const SurefootRigInfo* info, SurefootRig** rig);
/// Adds skin. Without any, the joints stand for the soles.
SUREFOOT_C_API SurefootStatus surefoot_rig_add_skin(SurefootRig* rig, const SurefootSkinInfo* skin);
/// Adds a clip. Add all of them, since they show which limbs are feet.
SUREFOOT_C_API SurefootStatus surefoot_rig_add_clip(SurefootRig* rig, const SurefootClipInfo* clip);
/// Null is allowed, as for every `destroy`.
SUREFOOT_C_API void surefoot_rig_destroy(SurefootRig* rig);

/// Finds the steps. `settings` is JSON of the format "surefoot-bake", or null for the defaults.
SUREFOOT_C_API SurefootStatus surefoot_bake(const SurefootRig* rig, const char* settings,
                                            SurefootSteps** steps);
/// Reads the text of a steps file.
SUREFOOT_C_API SurefootStatus surefoot_steps_parse(const char* json, SurefootSteps** steps);
/// The text of a steps file, which lasts as long as `steps`.
SUREFOOT_C_API SurefootStatus surefoot_steps_json(const SurefootSteps* steps, const char** json);
/// The warnings of the bake, one on each line. They last as long as `steps`.
SUREFOOT_C_API SurefootStatus surefoot_steps_warnings(const SurefootSteps* steps,
                                                      const char** text);
/// The index of the clip of that name, with or without this rig's "Armature|" in front.
SUREFOOT_C_API SurefootStatus surefoot_steps_find_clip(const SurefootSteps* steps, const char* name,
                                                       int32_t* clip);
/// Frees the steps.
SUREFOOT_C_API void surefoot_steps_destroy(SurefootSteps* steps);

// Events, which players and characters queue until they are taken.

/// What an event is.
enum SurefootEventKind {
    SUREFOOT_FOOTSTEP = 0,          ///< A foot came down.
    SUREFOOT_LIFT = 1,              ///< A foot left the ground.
    SUREFOOT_LANDING = 2,           ///< The feet ended a flight.
    SUREFOOT_LEFT_GROUND = 3,       ///< The capsule left the ground.
    SUREFOOT_REACHED_GROUND = 4,    ///< The capsule came down.
    SUREFOOT_ABILITY_STARTED = 5,   ///< `name` is the ability's id.
    SUREFOOT_ABILITY_STOPPED = 6,   ///< The same.
    SUREFOOT_CONTACT_ENTERED = 7,   ///< It began to touch `body`.
    SUREFOOT_CONTACT_EXITED = 8,    ///< It no longer does.
    SUREFOOT_PUSH = 9,              ///< Push `body` at `point` along `direction`, up to `speed`.
    SUREFOOT_ABILITY_REFUSED = 10,  ///< The ability `name` has refused a request, for a `cause`.
    SUREFOOT_KNOCK = 11             ///< A hard hit of `max_impulse`, or one that `name` withstood.
};

/// Why an ability has stopped, or has refused a request.
enum SurefootCause {
    SUREFOOT_FINISHED = 0,        ///< It has run its course, or was asked to stop.
    SUREFOOT_OVERRULED = 1,       ///< Another ability has taken over.
    SUREFOOT_DISABLED = 2,        ///< Its options have been switched off.
    SUREFOOT_INTERRUPTED = 3,     ///< An interrupt, a hard knock or a teleport has ended it.
    SUREFOOT_BLOCKED = 4,         ///< Something was in its way.
    SUREFOOT_GONE = 5,            ///< What it held, rode or made for is no longer there.
    SUREFOOT_OUT_OF_REACH = 6,    ///< Its target is too far away.
    SUREFOOT_NO_ROOM = 7,         ///< The capsule would not fit where it was to end.
    SUREFOOT_NO_ROOT_MOTION = 8,  ///< Its clip is unknown, or has no root motion.
    SUREFOOT_UNABLE = 9           ///< Its own conditions were not met.
};

/// Something that happened. A field that does not apply is 0.
typedef struct SurefootEvent {
    uint32_t size;       ///< `sizeof` this struct.
    int32_t kind;        ///< One of `SurefootEventKind`.
    int32_t foot;        ///< Its place in the list of feet, or -1.
    uint32_t name;       ///< The id of the surface that was met, or of the ability.
    uint64_t body;       ///< The body that was met.
    double point[3];     ///< Where, in world space.
    float direction[3];  ///< The normal there, or the way to push.
    float speed;         ///< Towards the surface, in m/s.
    float max_impulse;   ///< For a push or a knock, in N s.
    uint32_t unused;     ///< Version 1 had padding here.
    int32_t cause;       ///< One of `SurefootCause`.
    uint32_t key;        ///< The character's, or 0 for a player's event.
} SurefootEvent;

// Playback of baked steps beside an animator.

/// Reports the steps that playing clips cross.
typedef struct SurefootPlayer SurefootPlayer;

/// One clip of the animator over one update. In an array, all have the first one's `size`.
typedef struct SurefootPlayingClip {
    uint32_t size;    ///< `sizeof` this struct.
    int32_t clip;     ///< From `surefoot_steps_find_clip`, or -1 for a clip that has no steps.
    double start;     ///< The clip's time as the update began.
    double advance;   ///< Below zero in reverse.
    float weight;     ///< In a blend only the heaviest clip steps.
    uint32_t unused;  ///< Version 1 had padding here.
} SurefootPlayingClip;

/// Makes a player, with its own copy of the steps.
SUREFOOT_C_API SurefootStatus surefoot_player_create(const SurefootSteps* steps,
                                                     SurefootPlayer** player);
/// Queues the steps of one update.
SUREFOOT_C_API SurefootStatus surefoot_player_update(SurefootPlayer* player,
                                                     const SurefootPlayingClip* clips,
                                                     uint32_t count);
/// Takes the oldest event, or returns `SUREFOOT_EMPTY`.
SUREFOOT_C_API SurefootStatus surefoot_player_next_event(SurefootPlayer* player,
                                                         SurefootEvent* event);
/// How firmly a foot is down after the last update, from 0 to 1, for foot IK.
SUREFOOT_C_API SurefootStatus surefoot_player_contact(const SurefootPlayer* player, uint32_t foot,
                                                      float* weight);
/// Frees the player.
SUREFOOT_C_API void surefoot_player_destroy(SurefootPlayer* player);

// The world.

/// What characters collide with: Surefoot's own meshes, or your engine's callbacks.
typedef struct SurefootWorld SurefootWorld;

/// What a body is.
enum SurefootBodyKind {
    SUREFOOT_STATIC = 0,     ///< It stays where it is.
    SUREFOOT_KINEMATIC = 1,  ///< The game moves it, and it carries characters.
    SUREFOOT_DYNAMIC = 2,    ///< Characters push it.
    SUREFOOT_TRIGGER = 3     ///< It only reports contacts.
};

/// A triangle mesh.
typedef struct SurefootMeshInfo {
    uint32_t size;              ///< `sizeof` this struct.
    uint32_t vertex_count;      ///< At least 3.
    const float* positions;     ///< Three for each vertex.
    uint32_t triangle_count;    ///< At least 1.
    const uint32_t* triangles;  ///< Three indices each, anticlockwise from outside.
    uint32_t surface;           ///< From `surefoot_id`, or 0.
    uint32_t layer;             ///< From 0 to 31.
    int32_t kind;               ///< One of `SurefootBodyKind`.
    uint32_t unused;            ///< Version 1 had padding here.
    double position[3];         ///< Where it is at first.
    float rotation[4];          ///< How it is turned at first. Zero is not at all.
} SurefootMeshInfo;

/// A solid box, sphere or capsule, centred on its body. Water must be such a solid.
typedef struct SurefootSolidInfo {
    uint32_t size;       ///< `sizeof` this struct.
    float half_size[3];  ///< Of a box. For a capsule, Y is from its middle to the centre of a cap.
    float radius;        ///< Above 0 for a sphere or a capsule.
    uint32_t surface;    ///< From `surefoot_id`, or 0.
    uint32_t layer;      ///< From 0 to 31.
    int32_t kind;        ///< One of `SurefootBodyKind`.
    double position[3];  ///< Where it is at first.
    float rotation[4];   ///< How it is turned at first. Zero is not at all.
} SurefootSolidInfo;

/// A ray, a sweep or an overlap, in world space.
typedef struct SurefootQuery {
    uint32_t size;        ///< `sizeof` this struct.
    uint32_t layers;      ///< A bit for each layer that is wanted.
    double origin[3];     ///< The ray's start, or the centre of one end of the capsule.
    float direction[3];   ///< Of a ray or sweep. Unit length.
    float distance;       ///< How far a ray or sweep goes, or an overlap's margin.
    float axis[3];        ///< Of the capsule, towards the centre of its other end. Unit length.
    float length;         ///< Between those two centres.
    float radius;         ///< Of the capsule.
    void* library_state;  ///< For `surefoot_query_report`.
} SurefootQuery;

/// What a query met.
typedef struct SurefootHit {
    uint32_t size;             ///< `sizeof` this struct.
    float distance;            ///< Travelled. For an overlap the gap, below zero in penetration.
    double point[3];           ///< On the body.
    float normal[3];           ///< Unit length, away from the body.
    float surface_normal[3];   ///< The face's own, which differs at an edge. May be zero.
    uint64_t body;             ///< Your id for it.
    uint32_t surface;          ///< From `surefoot_id`, or 0.
    uint32_t layer;            ///< From 0 to 31.
    int32_t kind;              ///< One of `SurefootBodyKind`.
    int32_t began_in_overlap;  ///< Not 0 for a sweep that starts inside the body.
} SurefootHit;

/// Answers a query by calling `surefoot_query_report` for each body that it meets.
typedef void (*SurefootQueryCallback)(void* user, const SurefootQuery* query);

/// A box in world space, whose contents are asked for.
typedef struct SurefootRegion {
    uint32_t size;        ///< `sizeof` this struct.
    void* library_state;  ///< For `surefoot_region_report`.
    double low[3];        ///< Its least corner.
    double high[3];       ///< Its greatest corner.
} SurefootRegion;

/// A body in a region. Only a static one needs more than `body` and `kind`. The triangles and the
/// origin must not depend on the region, though triangles outside it may be left out.
typedef struct SurefootRegionBody {
    uint32_t size;            ///< `sizeof` this struct.
    int32_t kind;             ///< One of `SurefootBodyKind`.
    uint64_t body;            ///< Your id for it.
    uint32_t surface;         ///< From `surefoot_id`, or 0.
    uint32_t layer;           ///< From 0 to 31.
    const float* corners;     ///< Nine numbers for each triangle.
    uint32_t triangle_count;  ///< With 0, its queries go to your other callbacks.
    int32_t solid;            ///< Not 0 for a whole convex shape, anticlockwise from outside.
    double origin[3];         ///< What its corners are measured from, along the world's axes.
} SurefootRegionBody;

/// Answers by calling `surefoot_region_report` for each body that may touch the region.
typedef void (*SurefootRegionCallback)(void* user, const SurefootRegion* region);

/// Your engine as a world.
typedef struct SurefootWorldCallbacks {
    uint32_t size;                   ///< `sizeof` this struct.
    void* user;                      ///< Passed to each callback.
    SurefootQueryCallback cast_ray;  ///< A solid that the ray starts in is passed through.
    SurefootQueryCallback sweep;     ///< A moving capsule.
    SurefootQueryCallback overlap;   ///< The closest point of each part within the margin.
    /// For moving platforms, and may be null. Returns 0 for a body that is gone.
    int32_t (*body_transform)(void* user, uint64_t body, double position[3], float rotation[4]);
    /// With this and the next two, characters cache your static triangles, and are much faster.
    SurefootRegionCallback static_bodies;
    SurefootRegionCallback other_bodies;      ///< Reports all that `static_bodies` does not.
    uint64_t (*static_revision)(void* user);  ///< Changes whenever a static body does.
    /// The velocity of a point of a body. It may be null, as may the next.
    void (*point_velocity)(void* user, uint64_t body, const double point[3], float velocity[3]);
    /// How much a point of a dynamic body speeds up along a direction, in m/s for each N s.
    float (*inverse_mass)(void* user, uint64_t body, const double point[3], const float way[3]);
} SurefootWorldCallbacks;

/// Makes a world of meshes if `callbacks` is null, and otherwise one that asks them.
SUREFOOT_C_API SurefootStatus surefoot_world_create(const SurefootWorldCallbacks* callbacks,
                                                    SurefootWorld** world);
/// Adds a body to a world of meshes.
SUREFOOT_C_API SurefootStatus surefoot_world_add_mesh(SurefootWorld* world,
                                                      const SurefootMeshInfo* mesh, uint64_t* body);
/// Adds a solid to a world of meshes.
SUREFOOT_C_API SurefootStatus surefoot_world_add_solid(SurefootWorld* world,
                                                       const SurefootSolidInfo* solid,
                                                       uint64_t* body);
/// Moves a body of a world of meshes. A `dt` above 0 also gives it a velocity.
SUREFOOT_C_API SurefootStatus surefoot_world_move(SurefootWorld* world, uint64_t body,
                                                  const double position[3], const float rotation[4],
                                                  float dt);
/// Removes a body from a world of meshes.
SUREFOOT_C_API SurefootStatus surefoot_world_remove(SurefootWorld* world, uint64_t body);
/// From a callback. Surefoot filters the hits, and keeps the closest of a ray or sweep. It
/// returns `SUREFOOT_EMPTY` for a hit that it does not want: look further, then.
SUREFOOT_C_API SurefootStatus surefoot_query_report(const SurefootQuery* query,
                                                    const SurefootHit* hit);
/// Call this from a region's callback.
SUREFOOT_C_API SurefootStatus surefoot_region_report(const SurefootRegion* region,
                                                     const SurefootRegionBody* body);
/// The first hit of a sweep, or of a ray if the `radius` is 0. It passes through triggers, and
/// returns `SUREFOOT_EMPTY` for a miss.
SUREFOOT_C_API SurefootStatus surefoot_world_cast(const SurefootWorld* world,
                                                  const SurefootQuery* query, SurefootHit* hit);
/// Frees the world.
SUREFOOT_C_API void surefoot_world_destroy(SurefootWorld* world);

// Surfaces.

/// Turns footsteps and other impacts into sounds, objects and prints.
typedef struct SurefootSurfaces SurefootSurfaces;

/// What an effect asks of the engine.
enum SurefootEffectKind {
    SUREFOOT_SOUND = 0,         ///< Play a sound once.
    SUREFOOT_SPAWN_ADD = 1,     ///< Create an object.
    SUREFOOT_SPAWN_REMOVE = 2,  ///< Destroy the object with that handle.
    SUREFOOT_DECAL_ADD = 3,     ///< Create a decal.
    SUREFOOT_DECAL_CHANGE = 4,  ///< It has moved or faded.
    SUREFOOT_DECAL_REMOVE = 5   ///< Destroy the decal with that handle.
};

/// One request. A field that does not apply is 0.
typedef struct SurefootEffect {
    uint32_t size;        ///< `sizeof` this struct.
    int32_t kind;         ///< One of `SurefootEffectKind`.
    uint32_t name;        ///< The id of the sound or prefab.
    int32_t mirrored;     ///< Not 0 for a decal that is mirrored along its X.
    uint64_t handle;      ///< The same from an add to its remove.
    double position[3];   ///< In world space.
    float rotation[4];    ///< Its +Y is the surface's normal, and a print's toes are at +Z.
    float scale;          ///< Of a decal.
    float opacity;        ///< Of a decal.
    float volume;         ///< Of a sound.
    float pitch;          ///< Of a sound.
    float spatial_blend;  ///< 0 is heard alike everywhere, and 1 is placed in the world.
    float max_distance;   ///< How far a sound carries.
} SurefootEffect;

/// `settings` is JSON of the format "surefoot-surfaces".
SUREFOOT_C_API SurefootStatus surefoot_surfaces_create(const char* settings,
                                                       SurefootSurfaces** surfaces);
/// Call once a frame: it ends objects, and fades and moves decals.
SUREFOOT_C_API SurefootStatus surefoot_surfaces_update(SurefootSurfaces* surfaces,
                                                       const SurefootWorld* world, float dt);
/// Drops what is remembered of a character that is about to be destroyed.
SUREFOOT_C_API SurefootStatus surefoot_surfaces_forget(SurefootSurfaces* surfaces, uint32_t key);
/// Takes the oldest effect, or returns `SUREFOOT_EMPTY`.
SUREFOOT_C_API SurefootStatus surefoot_surfaces_next_effect(SurefootSurfaces* surfaces,
                                                            SurefootEffect* effect);
/// Frees the surfaces.
SUREFOOT_C_API void surefoot_surfaces_destroy(SurefootSurfaces* surfaces);

// Characters.

/// A character with up to eight feet.
typedef struct SurefootCharacter SurefootCharacter;
/// A snapshot of many characters, which they collide with.
typedef struct SurefootCrowd SurefootCrowd;

/// How a character begins.
typedef struct SurefootCharacterStart {
    uint32_t size;         ///< `sizeof` this struct.
    int32_t has_moves;     ///< Not 0 for an `ActionCharacter`, which climbs, swims and rides.
    const char* settings;  ///< JSON of the format "surefoot-character", or null for the defaults.
    /// If set, it shares this one's settings and moves, in place of the two fields above.
    const SurefootCharacter* like;
    double position[3];  ///< Where the soles are.
    float up[3];         ///< Against gravity. Zero is +Y.
    float forward[3];    ///< The way it faces. Zero is +Z.
    uint32_t key;        ///< Names it in crowds. With 0 it makes its own.
    int32_t has_proxy;   ///< Not 0 if it has a body in your engine, which it is to ignore.
    uint64_t proxy;      ///< That body.
} SurefootCharacterStart;

/// The bits of `SurefootInput::buttons`.
enum SurefootButton {
    SUREFOOT_JUMP = 1,    ///< Jump.
    SUREFOOT_CROUCH = 2,  ///< Crouch.
    SUREFOOT_SPRINT = 4,  ///< Sprint.
    SUREFOOT_DASH = 8,    ///< Dash.
    SUREFOOT_PRONE = 16   ///< Lie down.
};

/// What the animation moves the character by in one tick.
typedef struct SurefootRootMotion {
    uint32_t size;          ///< `sizeof` this struct.
    float displacement[3];  ///< In world space. Its vertical part counts only with `leaps`.
    float turn_degrees;     ///< Anticlockwise about up.
    int32_t leaps;          ///< Not 0 if the clip decides the height too, in place of gravity.
} SurefootRootMotion;

/// Where your engine's ragdoll is, in world space.
typedef struct SurefootRagdoll {
    uint32_t size;      ///< `sizeof` this struct.
    float velocity[3];  ///< Of the pelvis.
    double pelvis[3];   ///< Where that is.
    float spine[3];     ///< The way from the pelvis to the head.
    float front[3];     ///< The way that the belly faces.
} SurefootRagdoll;

/// What the player asks for in one tick. In world space. Each pointer may be null.
typedef struct SurefootInput {
    uint32_t size;               ///< `sizeof` this struct.
    uint32_t buttons;            ///< Those of `SurefootButton` that are held.
    float move[3];               ///< The stick. Length 1 is top speed.
    float face[3];               ///< The way to turn. Zero turns towards `move`.
    float impulse[3];            ///< A knock: a change of velocity.
    float up[3];                 ///< A new up direction, or zero to keep the present one.
    float launch_speed;          ///< Above 0, it leaves the ground at this upward speed.
    float time_scale;            ///< The character's own time, for slow motion. 0 stands for 1.
    const SurefootCrowd* crowd;  ///< The others, to collide with.
    const SurefootCharacter* partner;       ///< Whom it rides or makes for. Tick that one first.
    const SurefootRagdoll* ragdoll;         ///< Give it while the ability "ragdoll" is active.
    const SurefootRootMotion* root_motion;  ///< From an animator that is ahead of the tick.
    /// Or else: called in the middle of `surefoot_character_tick`, once the animator's parameters
    /// are known. It may call `surefoot_character_get`, and returns 0 for no root motion.
    int32_t (*animate)(void* user, SurefootRootMotion* motion);
    void* user;  ///< Passed to `animate`.
} SurefootInput;

/// The animator's pose. All zero suits steps by a timer.
typedef struct SurefootPose {
    uint32_t size;                     ///< `sizeof` this struct.
    uint32_t joint_count;              ///< May be 0.
    const float* positions;            ///< Three for each joint, in model space.
    const char* const* names;          ///< One for each joint. Null if feet go by index.
    const SurefootSteps* steps;        ///< For the baked mode, or null.
    const SurefootPlayingClip* clips;  ///< Those of `steps` that are playing.
    uint32_t clip_count;               ///< May be 0.
    uint32_t unused;                   ///< Version 1 had padding here.
} SurefootPose;

/// Where a character is, and what drives its animator.
typedef struct SurefootCharacterInfo {
    uint32_t size;       ///< `sizeof` this struct.
    int32_t grounded;    ///< Not 0 on walkable ground.
    uint64_t hash;       ///< Of the simulation's state, for finding where two machines diverge.
    double position[3];  ///< Where the soles are.
    float rotation[4];   ///< From model space to world space.
    float velocity[3];   ///< Relative to the ground.
    float speed;         ///< Horizontal.
    float height;        ///< Of the capsule, which is less in a crouch.
    float contacts[8];   ///< How firmly each foot is down, from 0 to 1.
    uint32_t unused;     ///< Version 1 had padding here.
    float up[3];         ///< Against gravity.
    float forward[3];    ///< The way it faces.
    uint32_t underfoot;  ///< The id of the surface that it stands on, or 0.
    int32_t crushed;     ///< Not 0 if its last tick found no room for it.
    uint32_t key;        ///< The one that it was given, or has made.
    float radius;        ///< Of the capsule.
    float trunk[3];      ///< From the centre of a long body's rear cap to that of its front one.
    float horizontal_movement;  ///< The stick towards its right, damped.
    float forward_movement;     ///< The stick towards its front, damped.
    int32_t ability_index;      ///< The `animator_index` of the first active ability, or -1.
    int32_t ability_data;       ///< What that ability tells the animator.
    int32_t ability_phase;      ///< Which part of its move it is in.
    float ability_progress;     ///< How far that has come, from 0 to 1.
    uint32_t ability_clip;      ///< The id of the clip that it has picked, or 0.
    float ledge_height;         ///< How far above the soles the ledge of a climb was.
    float water_level;          ///< How far above the soles the water's surface is.
    int32_t moving;             ///< Not 0 while there is input.
    float hand_weight;          ///< How firmly the hands belong at the next two, from 0 to 1.
    double left_hand[3];        ///< In world space.
    double right_hand[3];       ///< In world space.
} SurefootCharacterInfo;

/// Where a character is drawn, or where it will be.
typedef struct SurefootPlace {
    uint32_t size;       ///< `sizeof` this struct.
    int32_t grounded;    ///< Not 0 on walkable ground.
    double position[3];  ///< Where the soles are.
    float rotation[4];   ///< From model space to world space.
    float velocity[3];   ///< Relative to the ground.
    float time;          ///< For a trajectory, set it to the seconds from now.
} SurefootPlace;

/// What the ability "ride" or "warped_move" makes for.
typedef struct SurefootTarget {
    uint32_t size;          ///< `sizeof` this struct.
    uint32_t clip;          ///< For a warped move, the id of one of the clips in its settings.
    float forward[3];       ///< The way to face, in the same space. Zero is +Z.
    int32_t is_on_partner;  ///< Not 0 if it goes with `SurefootInput::partner`.
    const uint64_t* body;   ///< The body that it is on, or null for a place in the world.
    double position[3];     ///< Where the soles are to be, in the space of the body or the partner.
} SurefootTarget;

/// A debug line, in world space.
typedef struct SurefootLine {
    uint32_t size;    ///< `sizeof` this struct.
    float color[3];   ///< Red, green and blue, from 0 to 1.
    double start[3];  ///< One end.
    double end[3];    ///< The other.
} SurefootLine;

/// `settings` is JSON of the format "surefoot-character", or null for the defaults. `key` names the
/// character in its events. With UINT32_MAX it makes its own.
SUREFOOT_C_API SurefootStatus surefoot_character_create(const char* settings,
                                                        const double position[3], uint32_t key,
                                                        SurefootCharacter** character);
/// Makes a character of any kind.
SUREFOOT_C_API SurefootStatus surefoot_character_spawn(const SurefootCharacterStart* start,
                                                       SurefootCharacter** character);
/// Swaps in other settings, as JSON.
SUREFOOT_C_API SurefootStatus surefoot_character_set_settings(SurefootCharacter* character,
                                                              const char* settings);
/// Every field of its settings, as JSON that lasts until its next call that gives text.
SUREFOOT_C_API SurefootStatus surefoot_character_settings(SurefootCharacter* character,
                                                          const char** settings);
/// Simulates `dt` seconds and queues events. With `surfaces`, which may be null, it also queues
/// effects there. If a callback reports a hit that cannot be, the tick goes on and then fails.
SUREFOOT_C_API SurefootStatus surefoot_character_tick(SurefootCharacter* character,
                                                      const SurefootWorld* world,
                                                      SurefootSurfaces* surfaces,
                                                      const SurefootInput* input, float dt);
/// Call once a frame, after the animator. It queues as a tick does. If the pose lacks a foot's
/// joint, the other feet step and then it fails.
SUREFOOT_C_API SurefootStatus surefoot_character_update_feet(SurefootCharacter* character,
                                                             const SurefootWorld* world,
                                                             SurefootSurfaces* surfaces,
                                                             const SurefootPose* pose, float dt);
/// Takes the oldest event, or returns `SUREFOOT_EMPTY`.
SUREFOOT_C_API SurefootStatus surefoot_character_next_event(SurefootCharacter* character,
                                                            SurefootEvent* event);
/// Fills `info`.
SUREFOOT_C_API SurefootStatus surefoot_character_get(const SurefootCharacter* character,
                                                     SurefootCharacterInfo* info);
/// Puts the soles at `position`, at rest. It forgets the predicted ticks and the updates received.
SUREFOOT_C_API SurefootStatus surefoot_character_teleport(SurefootCharacter* character,
                                                          const double position[3]);
/// Writes a snapshot for rollback, and sets `needed` to its size. It suits only this build.
SUREFOOT_C_API SurefootStatus surefoot_character_save(const SurefootCharacter* character,
                                                      void* buffer, size_t capacity,
                                                      size_t* needed);
/// Goes back to a snapshot. One that is damaged is refused.
SUREFOOT_C_API SurefootStatus surefoot_character_restore(SurefootCharacter* character,
                                                         const void* snapshot, size_t size);
/// Where to draw it: `blend` is 0 before its last tick, and 1 after it. It is much cheaper than
/// `surefoot_character_get`, and holds what is left of a prediction's corrections.
SUREFOOT_C_API SurefootStatus surefoot_character_place(const SurefootCharacter* character,
                                                       float blend, SurefootPlace* place);
/// Fills in where it will be while `input` is held, with collision, at each place's `time`. Those
/// must rise, up to 10 s. It changes nothing else.
SUREFOOT_C_API SurefootStatus surefoot_character_trajectory(SurefootCharacter* character,
                                                            const SurefootWorld* world,
                                                            const SurefootInput* input,
                                                            SurefootPlace* places, uint32_t count);
/// Switches one of the states in its settings on, or with 0 off.
SUREFOOT_C_API SurefootStatus surefoot_character_switch_state(SurefootCharacter* character,
                                                              const char* state, int32_t on);
/// Sets `answer` to 1 if the state is active, whatever switched it on, and else to 0.
SUREFOOT_C_API SurefootStatus surefoot_character_is_in_state(const SurefootCharacter* character,
                                                             const char* state, int32_t* answer);
/// Asks the next tick to start an ability, by its key in the settings. `target` is for "ride" and
/// "warped_move", and is otherwise null.
SUREFOOT_C_API SurefootStatus surefoot_character_start(SurefootCharacter* character,
                                                       const char* ability,
                                                       const SurefootTarget* target);
/// Asks the next tick to stop an ability.
SUREFOOT_C_API SurefootStatus surefoot_character_stop(SurefootCharacter* character,
                                                      const char* ability);
/// Sets `answer` to 1 if the ability is active, and else to 0.
SUREFOOT_C_API SurefootStatus surefoot_character_is_doing(const SurefootCharacter* character,
                                                          const char* ability, int32_t* answer);
/// Has the next tick begin by ending whatever moves the character.
SUREFOOT_C_API SurefootStatus surefoot_character_interrupt(SurefootCharacter* character);
/// Adds `offset` to every position of the character, as your engine did to its own. Like a
/// teleport, it forgets the predicted ticks and the updates received.
SUREFOOT_C_API SurefootStatus surefoot_character_shift_origin(SurefootCharacter* character,
                                                              const double offset[3]);
/// With `on`, each tick and each placement of the feet keeps its debug lines until the next.
SUREFOOT_C_API SurefootStatus surefoot_character_keep_lines(SurefootCharacter* character,
                                                            int32_t on);
/// One of those lines, or `SUREFOOT_EMPTY` for an index beyond the last.
SUREFOOT_C_API SurefootStatus surefoot_character_line(const SurefootCharacter* character,
                                                      uint32_t index, SurefootLine* line);
/// Frees the character.
SUREFOOT_C_API void surefoot_character_destroy(SurefootCharacter* character);

// Many characters.

/// What a tick over many characters remembers of the level. Each thread needs its own.
typedef struct SurefootBatch SurefootBatch;

/// Makes an empty crowd. `up` need only be roughly the characters' own, and null is +Y.
SUREFOOT_C_API SurefootStatus surefoot_crowd_create(const float up[3], SurefootCrowd** crowd);
/// Takes the snapshot, once a tick and before any of the characters moves.
SUREFOOT_C_API SurefootStatus surefoot_crowd_rebuild(SurefootCrowd* crowd,
                                                     SurefootCharacter* const* characters,
                                                     uint32_t count);
/// Frees the crowd.
SUREFOOT_C_API void surefoot_crowd_destroy(SurefootCrowd* crowd);

/// Makes a batch.
SUREFOOT_C_API SurefootStatus surefoot_batch_create(SurefootBatch** batch);
/// Ticks each character with its input, and solves the steady ones less often. A bad input costs
/// only its own character's tick: the others go on, and then the call fails with its index.
SUREFOOT_C_API SurefootStatus surefoot_batch_tick(SurefootBatch* batch, const SurefootWorld* world,
                                                  SurefootSurfaces* surfaces,
                                                  SurefootCharacter* const* characters,
                                                  const SurefootInput* inputs, uint32_t count,
                                                  float dt);
/// Frees the batch.
SUREFOOT_C_API void surefoot_batch_destroy(SurefootBatch* batch);

// Gait and foot placement. A joint's transform is 10 floats in its parent's space: a translation,
// a rotation and a scale.

/// A rig that is ready to walk, with its legs, its gait and its clips for the moves.
typedef struct SurefootFigure SurefootFigure;

/// What was made of a rig. Its model space faces +Z and has Y up.
typedef struct SurefootFigureInfo {
    uint32_t size;         ///< `sizeof` this struct.
    uint32_t clip_count;   ///< The cycles, and then the clips for moves.
    uint32_t leg_count;    ///< How many feet are placed.
    float height;          ///< From its soles to its top.
    float rotation[4];     ///< From the space above the root joints to model space.
    float scale;           ///< The same.
    uint32_t foot_count;   ///< How many feet step.
    const char* warnings;  ///< One on each line. They last as long as the figure.
} SurefootFigureInfo;

/// One of a figure's clips, for your animator to play.
typedef struct SurefootFigureClip {
    uint32_t size;     ///< `sizeof` this struct.
    float speed;       ///< At which its planted feet stand still, or 0.
    const char* name;  ///< That of the rig's clip. It lasts as long as the figure.
    double duration;   ///< It may be a part of the rig's clip.
} SurefootFigureClip;

/// How to play one of a figure's clips in this frame.
typedef struct SurefootClipAdvice {
    uint32_t size;  ///< `sizeof` this struct.
    float weight;   ///< Its share of the blend. The weights add up to 1.
    double time;    ///< Within its duration.
} SurefootClipAdvice;

/// Bakes a rig's steps, finds its legs, and picks its clips by their names. With a `height` of 0
/// it keeps its size, unless that is far from a person's.
SUREFOOT_C_API SurefootStatus surefoot_figure_create(const SurefootRig* rig, float height,
                                                     SurefootFigure** figure);
/// Fills `info`.
SUREFOOT_C_API SurefootStatus surefoot_figure_get(const SurefootFigure* figure,
                                                  SurefootFigureInfo* info);
/// Fills `clip`.
SUREFOOT_C_API SurefootStatus surefoot_figure_clip(const SurefootFigure* figure, uint32_t index,
                                                   SurefootFigureClip* clip);
/// Writes each joint's transform at a time of a clip. The clips loop on the spot and face +Z, so
/// give your animator these in place of the rig's own.
SUREFOOT_C_API SurefootStatus surefoot_figure_sample(const SurefootFigure* figure, uint32_t index,
                                                     double time, float* joints,
                                                     uint32_t joint_count);
/// Frees the figure. Characters that have it keep it.
SUREFOOT_C_API void surefoot_figure_destroy(SurefootFigure* figure);

/// Gives a character a figure, or with null takes it away. Unless its settings list feet, it steps
/// with the figure's.
SUREFOOT_C_API SurefootStatus surefoot_character_set_figure(SurefootCharacter* character,
                                                            const SurefootFigure* figure);
/// Once a frame, before the animator: fills in the advice for each of the figure's clips. `blend`
/// is as for `surefoot_character_place`.
SUREFOOT_C_API SurefootStatus surefoot_character_advise(SurefootCharacter* character, float blend,
                                                        float dt, SurefootClipAdvice* advice,
                                                        uint32_t count);
/// After the animator, and in place of `surefoot_character_update_feet`: makes the footsteps, and
/// changes the animated `joints` to those to draw. Add `camera_offset`, which may be null, to a
/// camera's height. A joint that is not finite is named, and leaves the pose as it was.
SUREFOOT_C_API SurefootStatus surefoot_character_place_feet(SurefootCharacter* character,
                                                            const SurefootWorld* world,
                                                            SurefootSurfaces* surfaces,
                                                            float* joints, uint32_t joint_count,
                                                            float* camera_offset);

// Online play and saved games. The bytes and the text are those of the C++ library.

/// The sizes of packets, in bytes.
enum SurefootPacketSize {
    SUREFOOT_INPUT_BYTES = 8,         ///< Of a packed input.
    SUREFOOT_MAX_PACKET_BYTES = 2048  ///< No packet is longer.
};

/// A packet to write or to read.
typedef struct SurefootPacket {
    uint32_t size;             ///< `sizeof` this struct.
    uint32_t length;           ///< Of `bytes`. Writing sets it to how many were used.
    uint8_t* bytes;            ///< Reading does not change them.
    const uint8_t* baseline;   ///< An earlier whole snapshot that both sides have, or null.
    uint32_t baseline_length;  ///< Of that.
    /// Turns a body's id into one that all machines share if `outwards` is not 0, and else back.
    /// It gives UINT64_MAX for one that it does not know. Null sends ids as they are.
    uint64_t (*map_body)(void* user, uint64_t body, int32_t outwards);
    void* user;  ///< Passed to `map_body`.
} SurefootPacket;

/// What a snapshot from the server has led to.
enum SurefootReconciled {
    SUREFOOT_AGREED = 0,     ///< The prediction was right.
    SUREFOOT_CORRECTED = 1,  ///< The ticks since have been replayed.
    SUREFOOT_STALE = 2,      ///< A later snapshot has come already.
    SUREFOOT_RESET = 3       ///< That tick is not remembered, so it was set to the snapshot.
};

/// Packs `move`, `face` and `buttons`.
SUREFOOT_C_API SurefootStatus surefoot_input_pack(const SurefootInput* input, uint8_t bytes[8]);
/// Sets those three. Both sides must simulate what this gives.
SUREFOOT_C_API SurefootStatus surefoot_input_unpack(SurefootInput* input, const uint8_t* bytes,
                                                    uint32_t length);
/// Writes an exact snapshot, which suits any machine with this release.
SUREFOOT_C_API SurefootStatus surefoot_character_pack(const SurefootCharacter* character,
                                                      SurefootPacket* packet);
/// Goes to such a snapshot.
SUREFOOT_C_API SurefootStatus surefoot_character_unpack(SurefootCharacter* character,
                                                        const SurefootPacket* packet);
/// A client's tick, which is remembered. `number` counts up by one, as the server's does.
SUREFOOT_C_API SurefootStatus surefoot_character_predict(SurefootCharacter* character,
                                                         const SurefootWorld* world,
                                                         SurefootSurfaces* surfaces,
                                                         uint32_t number,
                                                         const SurefootInput* input, float dt);
/// Compares the server's snapshot after tick `number` with the prediction, and replays from there
/// if they differ. `outcome` gets one of `SurefootReconciled`. No event is queued twice.
SUREFOOT_C_API SurefootStatus surefoot_character_reconcile(
    SurefootCharacter* character, const SurefootWorld* world, SurefootSurfaces* surfaces,
    uint32_t number, const SurefootPacket* packet, int32_t* outcome);
/// Writes what others need to show the character, in about 15 bytes.
SUREFOOT_C_API SurefootStatus surefoot_character_pack_remote(const SurefootCharacter* character,
                                                             SurefootPacket* packet);
/// Takes such an update for a character that another machine simulates. `time` is the server's.
SUREFOOT_C_API SurefootStatus surefoot_character_receive(SurefootCharacter* character, double time,
                                                         const SurefootPacket* packet);
/// Once a frame, in place of its ticks: shows it at `time`, two or three updates in the past.
SUREFOOT_C_API SurefootStatus surefoot_character_follow(SurefootCharacter* character,
                                                        const SurefootWorld* world,
                                                        SurefootSurfaces* surfaces, double time);
/// The character for a saved game, as JSON that lasts until its next call that gives text.
SUREFOOT_C_API SurefootStatus surefoot_character_save_game(SurefootCharacter* character,
                                                           const char** json);
/// Loads that, in this release or a later one.
SUREFOOT_C_API SurefootStatus surefoot_character_load_game(SurefootCharacter* character,
                                                           const char* json);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, readability-identifier-naming)

#endif
