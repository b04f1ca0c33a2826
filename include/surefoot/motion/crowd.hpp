#pragma once
// Characters colliding with each other. Each one steers against a snapshot of all, so the result
// does not depend on the order or the threads in which they tick.

#include <surefoot/core/compiled.hpp>
#include <surefoot/core/random.hpp>
#include <surefoot/motion/motor_types.hpp>

#include <algorithm>
#include <span>
#include <tuple>
#include <vector>

namespace surefoot {

/// How characters keep apart.
struct CrowdSettings {
    /// How fast characters that overlap move apart, each, in m/s.
    float separation_speed = 1.0F;
    /// The grid lies across this. It need only be roughly the characters' up.
    glm::vec3 up{0.0F, 1.0F, 0.0F};
};

/// Lists its fields, for validation, states and files.
inline void describe(FieldVisitor& field, CrowdSettings& settings) {
    field({"separation_speed", "m/s", between(0, 100)}, settings.separation_speed);
    field({"up"}, settings.up);
}

/// An upright cylinder, or for a long body one that is drawn out along its trunk.
struct CrowdMember {
    /// Where the soles are.
    glm::dvec3 position{0.0};
    /// Its radius, in metres. With 0 it is in nobody's way, as a rider is.
    float radius = 0.3F;
    /// Its height, in metres.
    float height = 1.8F;
    /// Tells it from others on the very same spot.
    CharacterKey key{};
    /// The address of its MotorState, if that is known. Then even those with one key on one spot
    /// part, by their order among the members. It is only compared.
    const void* owner = nullptr;
    /// Its mass, in kilograms. The heavier of two gives way less, and can push the lighter.
    float mass = 75.0F;
    /// The horizontal way from its middle to the front end of its trunk's axis, in metres.
    glm::vec3 half_trunk{0.0F};
    /// It holds on to something, such as a ladder, and so is never pushed.
    bool holds_on = false;
    /// It does not mean to move, so one that meets it head-on stops and does not step aside.
    bool stands = false;
};

/// A motor as a crowd sees it.
inline CrowdMember crowd_member_of(const MotorSettings& settings, const MotorState& motor,
                                   CharacterKey key) {
    return {.position = motor.position,
            .radius = detail::is_too_thin(motor, settings) ? motor.radius : settings.radius,
            .height = motor.height > 0.0F ? motor.height : settings.height,
            .key = key,
            .owner = &motor,
            .mass = settings.mass,
            .half_trunk = motor.forward * detail::half_length_of(motor),
            .holds_on = motor.held != BodyId::none};
}

/// A snapshot of many characters, in a grid, for each of them to steer against.
class Crowd {
public:
    /// An empty crowd.
    explicit Crowd(const CrowdSettings& settings = {});

    /// Takes the snapshot, once a tick and before any character moves. It allocates only when the
    /// crowd is larger than ever. Returns how many were left out for numbers that are not finite.
    std::size_t rebuild(std::span<const CrowdMember> members);

    /// `displacement`, changed so that it stops at or slides past the others, and eases out of any
    /// that are overlapped. Each of two characters may close half of the gap between them.
    [[nodiscard]] glm::vec3 steer(const CrowdMember& self, const glm::vec3& up,
                                  const glm::vec3& displacement, float dt) const;

    /// What is left of the horizontal `direction` once it slides past the others that are within
    /// `reach` metres. Zero where they leave no way on.
    [[nodiscard]] glm::vec3 way_past(const CrowdMember& self, const glm::vec3& up,
                                     const glm::vec3& direction, float reach) const;

    /// Internal: asks the processor for what a search around `position` will read.
    void prefetch(const glm::dvec3& position) const;

private:
    struct Neighbour {
        float gap = 0.0F;
        CharacterKey key{};
        glm::vec3 away{0.0F};
        /// From 1, where the character is by far the heavier, to -1, where it is the lighter.
        float dominance = 0.0F;
        /// How far the heavier may press into the lighter, in metres.
        float give = 0.0F;
        bool stands = false;
    };
    static constexpr std::size_t max_neighbours = 8;
    struct Neighbours : FixedVector<Neighbour, max_neighbours> {
        /// Of the members that have the character's key, the nearest is taken to be itself.
        const CrowdMember* itself = nullptr;
        /// Another has its key and its position.
        bool has_twin = false;
    };

    /// A cylinder around a member. Its soles are measured from the first member's.
    struct Spot {
        glm::vec3 soles{0.0F};
        float radius = 0.0F;
        float height = 0.0F;
    };

    [[nodiscard]] Spot spot_of(const CrowdMember& member) const;

    /// More than this in one cell are a pile, as after spawning on one spot.
    static constexpr std::uint32_t pile_size = 32;

    static bool by_key(const CrowdMember& a, const CrowdMember& b) {
        return std::tie(a.key, a.position.x, a.position.y, a.position.z) <
               std::tie(b.key, b.position.x, b.position.y, b.position.z);
    }

    static bool is_twin(const CrowdMember& a, const CrowdMember* b) {
        return b != nullptr && a.key == b->key && a.position == b->position;
    }

    [[nodiscard]] std::int64_t cell_of(double metres) const;

    /// The grid wraps around, which keeps neighbouring cells close in memory.
    [[nodiscard]] std::size_t bucket_of(std::int64_t column, std::int64_t row) const {
        return (static_cast<std::size_t>(row) & (side_ - 1)) * side_ +
               (static_cast<std::size_t>(column) & (side_ - 1));
    }

    [[nodiscard]] std::size_t bucket_at(const glm::dvec3& position) const;

    /// Characters on the very same spot part as if each stood a little off it, by its key.
    static glm::vec3 way_apart(CharacterKey self, CharacterKey other, const glm::vec3& up);

    /// The horizontal way to the axis of `self` from the nearest point of the other's, whose middle
    /// is at `-flat`.
    static glm::vec3 between_axes(const CrowdMember& self, const CrowdMember& other,
                                  const glm::vec3& flat);

    /// `wanted`, after the others have had their say. Of two that meet head-on, each keeps right.
    static glm::vec3 slide_past(const Neighbours& neighbours, const glm::vec3& up,
                                const glm::vec3& wanted, bool closes_gaps);

    static void consider(const CrowdMember& self, const glm::vec3& up, float reach,
                         const CrowdMember& member, Neighbours& found);

    /// Considers those of `sorted_`, from `first` up to `end`, that may be within reach.
    void search_run(std::size_t first, std::size_t end, const CrowdMember& self,
                    const glm::vec3& up, float reach, Neighbours& found) const;

    /// The search of a pile begins at the character's own key, and ends once it has seen a pile's
    /// worth and overlaps all of its neighbours. So a larger pile costs no more.
    static void search_pile(std::span<const CrowdMember> members, const CrowdMember& self,
                            const glm::vec3& up, float reach, Neighbours& found);

    /// Twins cannot be each other's neighbours, so each steps aside by its place in the snapshot.
    [[nodiscard]] glm::vec3 way_from_twins(const CrowdMember& self, const CrowdMember& twin,
                                           const glm::vec3& up) const;

    [[nodiscard]] Neighbours nearest(const CrowdMember& self, const glm::vec3& up,
                                     float reach) const;

    CrowdSettings settings_;
    glm::dvec3 east_;
    glm::dvec3 north_;
    double cells_per_metre_ = 1.0;
    float widest_ = 0.0F;
    /// Buckets along each side: a power of two.
    std::uint32_t side_ = 0;
    std::vector<std::uint32_t> starts_;
    std::vector<CrowdMember> sorted_;
    /// Each of those in brief, so that most are passed over quickly.
    std::vector<Spot> spots_;
};

}  // namespace surefoot

#if SUREFOOT_DEFINITIONS
#include <surefoot/motion/crowd.inl>
#endif
