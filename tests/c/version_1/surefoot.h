/// @file
/// Surefoot for C99, and for any language that can call C. Link `surefoot::c`.
///
/// - A function that can fail returns a `SurefootStatus`, and `surefoot_last_error` says why.
/// - Set each struct's `size` to its `sizeof`. Later versions add fields only at the end.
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
#define SUREFOOT_C_VERSION 1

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
    SUREFOOT_FAILED = 5         ///< Out of memory, or a callback threw.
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
SUREFOOT_C_API SurefootStatus surefoot_steps_warnings(const SurefootSteps* steps, const char** text);
/// The index of the clip of that name, with or without this rig's "Armature|" in front.
SUREFOOT_C_API SurefootStatus surefoot_steps_find_clip(const SurefootSteps* steps, const char* name,
                                                     int32_t* clip);
/// Frees the steps.
SUREFOOT_C_API void surefoot_steps_destroy(SurefootSteps* steps);

// Events, which players and characters queue until they are taken.

/// What an event is.
enum SurefootEventKind {
    SUREFOOT_FOOTSTEP = 0,         ///< A foot came down.
    SUREFOOT_LIFT = 1,             ///< A foot left the ground.
    SUREFOOT_LANDING = 2,          ///< The feet ended a flight.
    SUREFOOT_LEFT_GROUND = 3,      ///< The capsule left the ground.
    SUREFOOT_REACHED_GROUND = 4,   ///< The capsule came down.
    SUREFOOT_ABILITY_STARTED = 5,  ///< `name` is the ability's id.
    SUREFOOT_ABILITY_STOPPED = 6,  ///< The same.
    SUREFOOT_CONTACT_ENTERED = 7,  ///< It began to touch `body`.
    SUREFOOT_CONTACT_EXITED = 8,   ///< It no longer does.
    SUREFOOT_PUSH = 9              ///< Push `body` at `point` along `direction`, up to `speed`.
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
    float max_impulse;   ///< For a push, in N s.
} SurefootEvent;

// Playback of baked steps beside an animator.

/// Reports the steps that playing clips cross.
typedef struct SurefootPlayer SurefootPlayer;

/// One clip of the animator over one update. In an array, all have the first one's `size`.
typedef struct SurefootPlayingClip {
    uint32_t size;   ///< `sizeof` this struct.
    int32_t clip;    ///< From `surefoot_steps_find_clip`, or -1 for a clip that has no steps.
    double start;    ///< The clip's time as the update began.
    double advance;  ///< Below zero in reverse.
    float weight;    ///< In a blend only the heaviest clip steps.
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

/// A triangle mesh, at first at the origin.
typedef struct SurefootMeshInfo {
    uint32_t size;              ///< `sizeof` this struct.
    uint32_t vertex_count;      ///< At least 3.
    const float* positions;     ///< Three for each vertex.
    uint32_t triangle_count;    ///< At least 1.
    const uint32_t* triangles;  ///< Three indices each, anticlockwise from outside.
    uint32_t surface;           ///< From `surefoot_id`, or 0.
    uint32_t layer;             ///< From 0 to 31.
    int32_t kind;               ///< One of `SurefootBodyKind`.
} SurefootMeshInfo;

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

/// Your engine as a world.
typedef struct SurefootWorldCallbacks {
    uint32_t size;                   ///< `sizeof` this struct.
    void* user;                      ///< Passed to each callback.
    SurefootQueryCallback cast_ray;  ///< A solid that the ray starts in is passed through.
    SurefootQueryCallback sweep;     ///< A moving capsule.
    SurefootQueryCallback overlap;   ///< The closest point of each part within the margin.
    /// For moving platforms, and may be null. Returns 0 for a body that is gone.
    int32_t (*body_transform)(void* user, uint64_t body, double position[3], float rotation[4]);
} SurefootWorldCallbacks;

/// Makes a world of meshes if `callbacks` is null, and otherwise one that asks them.
SUREFOOT_C_API SurefootStatus surefoot_world_create(const SurefootWorldCallbacks* callbacks,
                                                  SurefootWorld** world);
/// Adds a body to a world of meshes.
SUREFOOT_C_API SurefootStatus surefoot_world_add_mesh(SurefootWorld* world,
                                                    const SurefootMeshInfo* mesh, uint64_t* body);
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
/// Takes the oldest effect, or returns `SUREFOOT_EMPTY`.
SUREFOOT_C_API SurefootStatus surefoot_surfaces_next_effect(SurefootSurfaces* surfaces,
                                                          SurefootEffect* effect);
/// Frees the surfaces.
SUREFOOT_C_API void surefoot_surfaces_destroy(SurefootSurfaces* surfaces);

// Characters.

/// A character with the standard abilities and up to eight feet. Y is up.
typedef struct SurefootCharacter SurefootCharacter;

/// The bits of `SurefootInput::buttons`.
enum SurefootButton {
    SUREFOOT_JUMP = 1,    ///< Jump.
    SUREFOOT_CROUCH = 2,  ///< Crouch.
    SUREFOOT_SPRINT = 4   ///< Sprint.
};

/// What the player asks for in one tick. In world space.
typedef struct SurefootInput {
    uint32_t size;     ///< `sizeof` this struct.
    uint32_t buttons;  ///< Those of `SurefootButton` that are held.
    float move[3];     ///< The stick. Length 1 is top speed.
    float face[3];     ///< The way to turn. Zero turns towards `move`.
    float impulse[3];  ///< A knock: a change of velocity.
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
} SurefootPose;

/// Where a character is, and what drives its animator.
typedef struct SurefootCharacterInfo {
    uint32_t size;       ///< `sizeof` this struct.
    int32_t grounded;    ///< Not 0 on walkable ground.
    uint64_t hash;       ///< Of the simulation's state, for finding where two machines diverge.
    double position[3];  ///< Of the soles.
    float rotation[4];   ///< From model space to world space.
    float velocity[3];   ///< Relative to the ground.
    float speed;         ///< Horizontal.
    float height;        ///< Of the capsule, which is less in a crouch.
    float contacts[8];   ///< How firmly each foot is down, from 0 to 1.
} SurefootCharacterInfo;

/// `settings` is JSON of the format "surefoot-character", or null for the defaults. Give each
/// character its own `key`.
SUREFOOT_C_API SurefootStatus surefoot_character_create(const char* settings,
                                                      const double position[3], uint32_t key,
                                                      SurefootCharacter** character);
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
/// Puts the soles at `position`, at rest.
SUREFOOT_C_API SurefootStatus surefoot_character_teleport(SurefootCharacter* character,
                                                        const double position[3]);
/// Writes a snapshot for rollback, and sets `needed` to its size. It suits only this build.
SUREFOOT_C_API SurefootStatus surefoot_character_save(const SurefootCharacter* character,
                                                    void* buffer, size_t capacity, size_t* needed);
/// Goes back to a snapshot. One that is damaged is refused.
SUREFOOT_C_API SurefootStatus surefoot_character_restore(SurefootCharacter* character,
                                                       const void* snapshot, size_t size);
/// Frees the character.
SUREFOOT_C_API void surefoot_character_destroy(SurefootCharacter* character);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, readability-identifier-naming)

#endif
