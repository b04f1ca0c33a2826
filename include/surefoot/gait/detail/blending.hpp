#pragma once
// Chooses the cycles that suit the body's motion, and eases their blend towards them.

#include <surefoot/gait/gait_types.hpp>
#include <surefoot/physics/queries.hpp>
#include <surefoot/placement/detail/animated_leg.hpp>

#include <algorithm>

namespace surefoot::detail::gaits {

/// Weights and the stride's shape follow their goals at this rate, for each second.
inline constexpr float blend_rate = 12.0F;

/// The body's motion in one frame.
struct Motion {
    float speed = 0.0F;
    /// The unit direction, in body space.
    glm::vec3 direction{0.0F, 0.0F, 1.0F};
    bool walks = false;
    bool flies = false;
    /// The share of the way that a weight goes.
    float eased = 1.0F;
};

/// A body that is turning into its way is taken to have turned, so it does not begin a strafe.
inline Motion motion_of(const Body& body, Memory& memory, float dt) {
    constexpr float foresight = 0.35F;  // s
    const glm::mat3 axes = axes_of(body.up, body.forward);
    const glm::vec3 velocity = level(body.velocity * axes);
    // A body that has not had its first tick has no ground yet, but is in no flight either.
    Motion motion{.speed = length_of(velocity), .flies = !body.grounded && !is_zero(body.velocity)};
    motion.walks = body.grounded && body.moving && motion.speed > standing_speed;
    motion.eased = memory.has_begun ? approach(blend_rate * dt) : 1.0F;
    const glm::vec3 ahead(0.0F, 0.0F, 1.0F);
    const float turning =
        degrees_between(std::exchange(memory.forward, body.forward) * axes, ahead) * foresight / dt;
    const float astray = degrees_between(ahead, velocity);
    // A body that reverses goes on for a moment, away from where it is turning to.
    const float left = astray - std::copysign(smaller(std::abs(turning), std::abs(astray)), astray);
    motion.direction = {sin_degrees(left), 0.0F, cos_degrees(left)};
    return motion;
}

/// Takes the space of the style that is nearest to the body's direction, forwards or backwards.
inline void choose_space(const Tables& tables, int style, const Motion& motion, Memory& memory) {
    constexpr float against_reversal = 35.0F;  // degrees that a space counts as further off
    constexpr float loyalty = 10.0F;           // and that the present one counts as nearer
    const auto has_style = [&](const BlendSpace& space) { return space.style == style; };
    style = std::any_of(tables.spaces.begin(), tables.spaces.end(), has_style)
                ? style
                : tables.spaces[0].style;
    if (!motion.walks && memory.has_begun && has_style(tables.spaces[memory.space])) {
        return;
    }
    const std::pair present(memory.space, memory.is_reversed);
    float least = no_limit;
    for (std::size_t i = 0; i < tables.spaces.size(); ++i) {
        const float off = std::abs(degrees_between(tables.spaces[i].direction, motion.direction));
        for (const bool is_reversed : {false, true}) {
            const float cost = (is_reversed ? 180.0F - off + against_reversal : off) -
                               (std::pair(i, is_reversed) == present ? loyalty : 0.0F);
            if (has_style(tables.spaces[i]) && cost < least) {
                least = cost;
                memory.space = i;
                memory.is_reversed = is_reversed;
            }
        }
    }
}

/// Each cycle plays alone near its own speed.
inline float place_for(const BlendSpace& space, float speed) {
    constexpr float begins = 0.05F;  // of the way from one cycle's speed to the next
    constexpr float ends = 0.8F;
    float place = 0.0F;
    for (std::size_t i = 1; i < space.cycles.size(); ++i) {
        const float slower = space.cycles[i - 1].speed;
        const float faster = space.cycles[i].speed;
        place += smoothstep(lerp(slower, faster, begins), lerp(slower, faster, ends), speed);
    }
    return place;
}

/// Eases the spaces' weights and places, and returns the direction of the whole blend.
inline glm::vec3 blend_spaces(const Tables& tables, const Motion& motion, Memory& memory) {
    glm::vec3 sum(0.0F);
    for (std::size_t i = 0; i < tables.spaces.size(); ++i) {
        const BlendSpace& space = tables.spaces[i];
        memory.weights[i] =
            settled(memory.weights[i], i == memory.space ? 1.0F : 0.0F, motion.eased);
        memory.places[i] =
            settled(memory.places[i], place_for(space, motion.flies ? no_limit : motion.speed),
                    motion.eased);
        sum += space.direction * memory.weights[i];
    }
    return normalize_or(sum, tables.spaces[memory.space].direction) *
           (memory.is_reversed ? -1.0F : 1.0F);
}

/// Calls `take` with the items on either side of the index `at`, and their shares.
template <class Items>
void interpolate(const Items& items, float at, auto take) {
    const std::size_t below = smaller(static_cast<std::size_t>(at), items.size() - 1);
    const float share = at - static_cast<float>(below);
    take(items[below], 1.0F - share);
    if (share > 0.0F) {
        take(items[smaller(below + 1, items.size() - 1)], share);
    }
}

/// Returns the metrics of the whole blend, were it played at `amplitude`.
inline Metrics metrics_at(const Tables& tables, const Memory& memory, float amplitude) {
    Metrics sum;
    for (std::size_t i = 0; i < tables.spaces.size(); ++i) {
        const auto add_blend = [&](const auto& blend, float of_space) {
            interpolate(blend, larger(amplitude * amplitudes - 1.0F, 0.0F),
                        [&](const Metrics& part, float share) {
                            add_share(sum, part, memory.weights[i] * of_space * share);
                        });
        };
        if (memory.weights[i] > 0.0F) {
            interpolate(tables.spaces[i].blends, memory.places[i] * blends_per_gap, add_blend);
        }
    }
    return sum;
}

}  // namespace surefoot::detail::gaits
