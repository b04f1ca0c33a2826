#pragma once
// Takes one foot from stance to swing and back, and turns its sole's place into a correction.

#include <surefoot/placement/detail/stance.hpp>
#include <surefoot/placement/detail/swing.hpp>

namespace surefoot::detail::placing {

/// The ankle's correction that puts the sole at `place`.
inline Correction correction_for(const Frame& frame, const AnimatedLeg& leg,
                                 const SolePlace& place) {
    const glm::vec3 lifted = frame.offset_of(place.anchor) + frame.up() * place.lift;
    const glm::vec3 animated = leg.anchor + frame.up() * leg.lift;
    if (!leg.has_foot) {
        return {lifted - animated};
    }
    const glm::vec3 normal =
        limited_to_cone(place.normal, frame.up(), frame.settings.max_ankle_degrees);
    if (normal == frame.up() && place.twist.w == 1.0F && place.overhang == 0.0F) {
        return {lifted - animated};
    }
    Correction out{.rotation = compose(rotation_between(frame.up(), normal), place.twist)};
    glm::vec3 ankle = leg.ankle;
    glm::quat flatten = identity_rotation();
    // A foot does not roll onto an end that has nothing under it.
    if (place.overhang * glm::dot(leg.sole, frame.up()) < 0.0F) {
        flatten = share_of(rotation_between(leg.sole, leg.heading), std::abs(place.overhang));
        ankle = leg.pivot + rotated(flatten, ankle - leg.pivot);
    }
    out.offset = lifted + rotated(out.rotation, ankle - animated) - leg.ankle;
    out.rotation = compose(out.rotation, flatten);
    if (normal != place.normal) {  // past the ankle's limit, it stands on its uphill end
        const glm::vec3 toe =
            rotated(rotation_between(frame.up(), normal), leg.heading) * leg.half_sole;
        out.offset += frame.up() *
                      (std::abs(glm::dot(toe, place.normal)) / glm::dot(frame.up(), place.normal));
    }
    return out;
}

/// What one foot is told in one frame.
struct FootInput {
    AnimatedLeg leg{};
    bool is_planted = false;
    std::optional<ContactTiming> timing{};
    /// No other foot is making a corrective step.
    bool may_step = false;
};

class FootCycle {
public:
    FootCycle(const Frame& frame, const BodyMemory& body, FootPlan& foot, const FootInput& input)
        : frame_(frame), body_(body), foot_(foot), input_(input), leg_(input.leg) {}

    /// Updates the foot's correction. `eases_in` starts an unknown foot from its last one.
    SolePlace advance(bool eases_in) {
        fade_residual();
        foot_.since_change = smaller(foot_.since_change + frame_.dt, long_ago);
        const bool was_known = foot_.phase != FootPhase::unknown;
        if (!was_known) {
            start(eases_in);
        } else if (foot_.phase == FootPhase::stance) {
            advance_stance();
        } else {
            advance_swing();
        }
        const SolePlace place = sole();
        const Correction raw = correction_for(frame_, leg_, place);
        foot_.correction = {raw.offset + foot_.residual.offset,
                            compose(foot_.residual.rotation, raw.rotation)};
        foot_.last_velocity =
            was_known ? offset_to(frame_.world_of(leg_.anchor), foot_.last_anchor) / frame_.dt
                      : glm::vec3(0.0F);
        foot_.last_anchor = frame_.world_of(leg_.anchor);
        foot_.last_lift = leg_.lift;
        return place;
    }

private:
    /// In seconds: a corrective step; the time that an overdue swing is given again; the last
    /// moment for a change of plan; how long a character stands before it is at rest.
    static constexpr float corrective_time = 0.25F;
    static constexpr float overdue_time = 0.2F;
    static constexpr float last_chance = 0.1F;
    static constexpr float rest_after = 0.3F;

    [[nodiscard]] SolePlace sole() const {
        return foot_.phase == FootPhase::stance ? planted_sole(frame_, foot_, leg_)
                                                : swinging_sole(frame_, foot_, leg_);
    }

    void fade_residual() {
        constexpr float time_constant = 0.025F;  // s
        constexpr float fastest = 2.0F;          // m/s
        if (is_zero(foot_.residual.offset) && is_zero(vector_part(foot_.residual.rotation))) {
            return;
        }
        const float share = approach(frame_.dt / time_constant);
        foot_.residual.offset -= clamp_length(foot_.residual.offset * share, fastest * frame_.dt);
        foot_.residual.rotation = share_of(foot_.residual.rotation, 1.0F - share / 2.0F);
        constexpr float negligible = 1e-12F;  // squared. Smaller numbers would be slow denormals.
        if (length_squared(foot_.residual.offset) +
                length_squared(vector_part(foot_.residual.rotation)) <
            negligible) {
            foot_.residual = {};
        }
    }

    /// Keeps the foot where it was `before` a change of plan.
    void absorb_jump(const Correction& before) {
        const Correction after = correction_for(frame_, leg_, sole());
        foot_.residual.offset += before.offset - after.offset;
        foot_.residual.rotation =
            compose(foot_.residual.rotation, compose(before.rotation, inverse_of(after.rotation)));
    }

    void start(bool eases_in) {
        foot_.residual = {};
        find_foothold(frame_, foot_, leg_, leg_.anchor);
        begin_stance(frame_, foot_, leg_);
        if (!input_.is_planted) {
            foot_.since_change = foot_.habit.swing_time / 2.0F;
            foot_.swing = {.from = sole(), .animated_from = frame_.world_of(leg_.anchor)};
            plan(foot_.since_change);
        }
        if (eases_in) {
            absorb_jump(foot_.correction);
        }
    }

    /// The share of this frame that has passed since the contact changed, if that is known.
    [[nodiscard]] float share_since_change() const {
        return input_.timing ? smaller(input_.timing->since / frame_.dt, 1.0F) : 0.5F;
    }

    /// The animated anchor when the contact changed. A foot is then starting or stopping, so a line
    /// through two frames would miss: this is a parabola through three.
    [[nodiscard]] glm::dvec3 anchor_at_change() const {
        const glm::dvec3 now = frame_.world_of(leg_.anchor);
        const glm::vec3 move = offset_to(now, foot_.last_anchor);
        const float back = share_since_change();
        return translated(now, frame_.level((foot_.last_velocity * frame_.dt - move) *
                                            (back * (1.0F - back) / 2.0F)) -
                                   move * back);
    }

    /// `guess` is the seconds until it lands, for when no baked steps tell.
    void plan(float guess) {
        Swing& swing = foot_.swing;
        foot_.phase = FootPhase::swing;
        swing.is_timed = swing.is_corrective || input_.timing.has_value();
        swing.remaining = input_.timing && !swing.is_corrective ? input_.timing->until : guess;
        if (swing.is_corrective) {
            plan_swing(frame_, foot_, leg_, leg_.anchor + frame_.velocity * guess, glm::vec3(0.0F));
        } else {
            plan_swing(frame_, foot_, leg_,
                       predicted_landing(frame_, foot_.habit, leg_, swing.remaining),
                       landing_bias(frame_, foot_.habit, leg_, body_.gradient));
        }
    }

    void advance_stance() {
        if (!input_.is_planted) {
            lift_off();
        } else if (drag_foothold(frame_, foot_, leg_, length_of(body_.gradient))) {
            const Correction before = correction_for(frame_, leg_, sole());
            const bool follows = !frame_.settings.lock_feet || !foot_.foothold.has_ground;
            find_foothold(frame_, foot_, leg_,
                          follows ? leg_.anchor : frame_.offset_of(foot_.foothold.centre));
            if (follows) {
                begin_stance(frame_, foot_, leg_);
            }
            absorb_jump(before);
        } else if (input_.may_step &&
                   wants_corrective_step(frame_, foot_, leg_, body_.still_for > rest_after)) {
            foot_.swing = {.from = sole(),
                           .animated_from = frame_.world_of(leg_.anchor),
                           .held_down = leg_.lift,
                           .is_corrective = true};
            plan(corrective_time);
        }
    }

    void lift_off() {
        const glm::dvec3 anchor = anchor_at_change();
        const float ago = share_since_change() * frame_.dt;
        const bool was_locked = frame_.settings.lock_feet && foot_.foothold.has_ground;
        if (!was_locked) {  // it has followed the animation up to that moment
            const glm::vec3 slid = frame_.level(offset_to(anchor, foot_.last_anchor));
            foot_.foothold.centre = translated(foot_.foothold.centre, slid);
        }
        const glm::vec3 offset = frame_.level(offset_to(foot_.foothold.centre, anchor));
        foot_.habit.drift = frame_.to_model(offset - foot_.stance.first_offset);
        if (Habit& habit = foot_.habit; habit.is_known) {
            const glm::vec3 first = -frame_.level(frame_.to_world * habit.leg);
            const glm::vec3 last = frame_.level(leg_.ankle - leg_.hip +
                                                offset_to(anchor, frame_.world_of(leg_.anchor))) +
                                   frame_.velocity * ago + offset - foot_.stance.first_offset;
            habit.stance_middle = frame_.to_model(first + last) / 2.0F;
            habit.stance_width = length_of(last - first);
        }
        foot_.since_change = ago;
        foot_.swing = {
            .from = sole(),
            .animated_from = anchor,
            .held_down = was_locked ? lerp(leg_.lift, foot_.last_lift, share_since_change()) : 0.0F,
            .elapsed = ago};
        plan(foot_.habit.swing_time - ago);
    }

    void advance_swing() {
        Swing& swing = foot_.swing;
        swing.elapsed += frame_.dt;
        const bool is_told = input_.timing && !input_.is_planted && !swing.is_corrective;
        swing.remaining = is_told ? input_.timing->until : swing.remaining - frame_.dt;
        if (swing.is_corrective ? input_.is_planted && swing.remaining <= 0.0F
                                : input_.is_planted) {
            land();
        } else if (swing.is_corrective ? !input_.is_planted : is_off_plan()) {
            const SolePlace now = sole();
            const float guess = swing.is_corrective
                                    ? foot_.habit.swing_time
                                    : (swing.remaining > 0.0F ? swing.remaining : overdue_time);
            swing = {.from = now, .animated_from = frame_.world_of(leg_.anchor)};
            plan(guess);
            absorb_jump(correction_for(frame_, leg_, now));
        }
    }

    /// The body has turned or changed its speed, or the contact is overdue.
    [[nodiscard]] bool is_off_plan() const {
        constexpr float tolerance = 0.15F;  // leg lengths
        const Swing& swing = foot_.swing;
        if (swing.remaining < last_chance) {
            return swing.remaining < -last_chance;
        }
        const glm::vec3 landing = predicted_landing(frame_, foot_.habit, leg_, swing.remaining);
        const glm::vec3 planned =
            frame_.level(frame_.offset_of(swing.animated_from)) + swing.animated_travel;
        return length_of(landing - planned) > tolerance * leg_.length;
    }

    void land() {
        // Within this of its foothold, in metres, a foot is pulled onto it. Further off, it is
        // planted where it is.
        constexpr float on_target = 0.015F;
        constexpr float shortest_swing = 0.12F;  // s
        constexpr float longest_swing = 1.0F;
        const SolePlace arrived = sole();
        const glm::vec3 miss = frame_.level(offset_to(arrived.anchor, foot_.foothold.centre));
        if (length_squared(miss) > on_target * on_target || !frame_.settings.lock_feet) {
            find_foothold(frame_, foot_, leg_, frame_.offset_of(arrived.anchor));
        }
        begin_stance(frame_, foot_, leg_);
        absorb_jump(correction_for(frame_, leg_, arrived));
        if (foot_.swing.is_corrective) {
            return;
        }
        const float ago = share_since_change() * frame_.dt;
        const glm::dvec3 anchor = anchor_at_change();
        if (frame_.settings.lock_feet) {
            foot_.stance.first_offset = frame_.level(offset_to(foot_.foothold.centre, anchor));
        }
        Habit& habit = foot_.habit;
        habit.landing =
            frame_.to_model(frame_.level(frame_.offset_of(anchor)) + frame_.velocity * ago);
        habit.leg = frame_.to_model(leg_.hip - leg_.ankle) +
                    frame_.to_model(frame_.level(offset_to(frame_.world_of(leg_.anchor), anchor)) -
                                    frame_.velocity * ago);
        habit.heading = frame_.to_model(leg_.heading);
        habit.velocity = frame_.to_model(frame_.velocity);
        habit.swing_time = clamped(foot_.since_change - ago, shortest_swing, longest_swing);
        habit.is_known = true;
        foot_.since_change = ago;
    }

    const Frame& frame_;
    const BodyMemory& body_;
    FootPlan& foot_;
    const FootInput& input_;
    const AnimatedLeg& leg_;
};

}  // namespace surefoot::detail::placing
