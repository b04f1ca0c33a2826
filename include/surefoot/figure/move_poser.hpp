#pragma once
// A pose for every move: the figure's own clip where its name says that it has one, and else one
// that is made by leaning the body and placing the hands and feet.

#include <surefoot/figure/detail/biped.hpp>
#include <surefoot/traversal.hpp>

namespace surefoot {

/// Fades from move to move of one character, and poses its figure for them.
class MovePoser {
public:
    /// It keeps nothing that refers to the figure.
    explicit MovePoser(const Figure& figure)
        : has_crouch_(
              std::any_of(figure.gait.clips.begin(), figure.gait.clips.end(),
                          [](const GaitClip& clip) { return clip.style == Figure::crouching; })) {
        if (const Result<Arms> found = find_arms(ClipPose(figure.rig))) {
            arms_ = *found;
        }
        body_ = detail::figures::Biped::of(figure, arms_);
        for (std::size_t move = 0; move < Figure::move_count; ++move) {
            durations_[move] = figure.moves[move] ? figure.moves[move]->duration : 0.0;
        }
    }

    /// Once a frame: sees what the character does, and fades towards it. `abilities` are those of
    /// its settings, which say what each `ability_index` stands for.
    template <class Abilities>
    void advance(const Abilities& abilities, const AnimatorParameters& told, bool grounded,
                 float dt) {
        constexpr float fade_time = 0.07F;  // s
        told_ = told;
        const std::optional<Move> now = move_of(abilities, grounded);
        time_ = now != move_ ? 0.0F : time_ + dt;
        move_ = now;
        const float share = 1.0F - std::exp(-dt / fade_time);
        if (now) {
            shape_.approach(shape_of(*now), weight_ < 0.01F ? 1.0F : share);
        }
        const bool stoops = !has_crouch_ && !now && is<Crouch>(abilities);
        stoop_ += ((stoops ? 1.0F : 0.0F) - stoop_) * share;
        stoop_ = !stoops && stoop_ < 0.001F ? 0.0F : stoop_;
        weight_ = 0.0F;
        for (std::size_t i = 0; i < Figure::move_count; ++i) {
            const bool is_now = now == static_cast<Move>(i);
            shares_[i] += ((is_now ? 1.0F : 0.0F) - shares_[i]) * share;
            shares_[i] = !is_now && shares_[i] < 0.001F ? 0.0F : shares_[i];
            if (durations_[i] == 0.0) {
                weight_ += shares_[i];
                continue;
            }
            clips_[i].weight = shares_[i];
            if (is_now) {
                const bool is_led = now == Move::climb || now == Move::vault || now == Move::ladder;
                clips_[i].time = is_led ? double{told.ability_progress} * durations_[i]
                                        : std::fmod(double{time_}, durations_[i]);
            }
        }
    }

    /// How to play each of the figure's `moves`. What their weights leave of 1 is the gait's.
    [[nodiscard]] std::span<const ClipAdvice> clips() const { return clips_; }

    /// `input`, changed so that a pose that is made here begins from the upright idle. A run or a
    /// crouch would add its own lean.
    [[nodiscard]] GaitInput gait_input(GaitInput input) const {
        if (move_ && move_ != Move::leap && body_) {
            input.style = Figure::upright;
            input.body.velocity = glm::vec3(0.0F);
            input.body.grounded = true;
            input.body.moving = false;
        }
        return input;
    }

    /// For `PlacementInput::weight`: 0 in a move whose feet do not walk.
    [[nodiscard]] float placement_weight() const {
        return move_ == Move::slide || move_ == Move::crawl || move_ == Move::dash ? 0.0F : 1.0F;
    }

    /// After placement: makes the pose where there is no clip, and puts the hands on their hold.
    /// `transform` is where the character is drawn.
    void finish(PlacedPose& pose, const Transform& transform) const {
        if (body_ && stoop_ > 0.0F) {
            body_->crouch(pose, stoop_);
        }
        if (body_ && weight_ > 0.0F) {
            take_shape(pose, *body_);
        }
        pose.place_hands(arms_, told_, transform);
    }

private:
    using Move = FigureMove;

    /// A limb's end is measured from its top, in its own lengths and in the leaning body's axes:
    /// outwards, up and ahead.
    struct Shape {
        /// Forwards, in degrees.
        float lean = 0.0F;
        /// A share of their animated height.
        float hips = 1.0F;
        std::array<glm::vec3, 2> feet{};
        std::array<glm::vec3, 2> hands{};
        /// How far the feet are pointed, in degrees.
        float toes = 0.0F;

        void approach(const Shape& to, float share) {
            lean = glm::mix(lean, to.lean, share);
            hips = glm::mix(hips, to.hips, share);
            toes = glm::mix(toes, to.toes, share);
            for (std::size_t side = 0; side < 2; ++side) {
                feet[side] = glm::mix(feet[side], to.feet[side], share);
                hands[side] = glm::mix(hands[side], to.hands[side], share);
            }
        }
    };

    template <class T, class Abilities>
    [[nodiscard]] bool is([[maybe_unused]] const Abilities& list) const {
        if constexpr (detail::is_in_list<T, Abilities>) {
            return told_.ability_index >= 0 &&
                   told_.ability_index == list.template get<T>().options.animator_index;
        }
        return false;
    }

    template <class Abilities>
    [[nodiscard]] std::optional<Move> move_of(const Abilities& list, bool grounded) const {
        const bool holds_on = is<Hang>(list) || is<Ladder>(list);
        const std::array<std::pair<bool, Move>, Figure::move_count> moves{
            {{is<Mantle>(list) && told_.ability_data == 1, Move::vault},
             {is<Mantle>(list) || (holds_on && told_.ability_phase == 2), Move::climb},
             {is<Hang>(list), Move::hang},
             {is<Ladder>(list), Move::ladder},
             {is<Swim>(list), Move::swim},
             {is<Slide>(list), Move::slide},
             {is<Prone>(list) || is<Ragdoll>(list), Move::crawl},
             {is<Dash>(list), Move::dash},
             {is<Ride>(list), Move::ride},
             {!grounded, Move::leap}}};
        const auto found =
            std::find_if(moves.begin(), moves.end(), [](const auto& move) { return move.first; });
        return found != moves.end() ? std::optional(found->second) : std::nullopt;
    }

    [[nodiscard]] Shape shape_of(Move move) const {
        using Pair = std::array<glm::vec3, 2>;
        const auto both = [](const glm::vec3& end, const glm::vec3& apart = glm::vec3(0)) {
            return Pair{end + apart, end - apart};
        };
        const float turn = glm::radians(180.0F) * told_.ability_progress;
        const float arch = std::sin(turn);
        const glm::vec3 stroke(0, std::sin(5 * time_), std::cos(5 * time_));
        const float pace = detail::smaller(told_.speed, 1.0F);
        const bool lies = told_.height < 0.8F;
        switch (move) {
            case Move::climb:
                return {50 * arch, 1 - 0.4F * arch,
                        both({0.1F, -0.95F + 0.45F * arch, 0.3F * arch}, {0, 0.1F, 0.2F * arch}),
                        both({0.2F, -0.8F, 0.3F})};
            case Move::vault:
                return {35 * arch, 1 - 0.45F * arch,
                        both({0.1F, -0.9F + 0.55F * arch, 0.3F * arch}), both({0.3F, -0.7F, 0.4F})};
            case Move::hang:
                return {0, 1, both({0.05F, -0.85F, 0.15F}, {0, 0.08F, 0}), both({0, 0.9F, 0.3F})};
            case Move::ladder:
                return {5, 1, both({0.03F, -0.75F, 0.3F}, {0, 0.2F * std::sin(2 * turn), 0}),
                        both({0, 0.4F, 0.6F})};
            case Move::swim:
                return {lies ? 85 : 15 + 45 * pace, lies ? 0.3F : 1 + 0.2F * pace,
                        both({0.05F, -0.92F, 0}, {0, 0, 0.2F * stroke.y}),
                        both({0.45F - 0.25F * stroke.z, 0.3F + 0.45F * stroke.y, 0.35F}), 50};
            case Move::slide:
                return {-40, 0.25F, both({0.1F, -0.7F, 0.35F}, {0, -0.13F, 0.08F}),
                        both({0.5F, -0.6F, -0.3F})};
            case Move::crawl:
                return {85, 0.2F, both({0.2F, -0.97F, 0}, {0, 0.02F * pace * stroke.y, 0}),
                        both({0.3F, 0.8F, 0.2F}, {0, -0.1F * pace * stroke.y, 0}), 65};
            case Move::dash:
                return {30, 0.85F, both({0, -0.72F, 0.25F}, {0, 0.15F, 0.4F}),
                        both({0.2F, -0.75F, -0.5F})};
            case Move::ride: return {5, 1, both({0.35F, -0.7F, 0.25F}), both({0, -0.5F, 0.55F})};
            case Move::leap: break;
        }
        return {8, 1, both({0.03F, -0.75F, 0}, {0, 0.08F, 0.25F}),
                both({0.4F, -0.55F, 0.1F}, {0, 0, -0.35F})};
    }

    void take_shape(PlacedPose& pose, const detail::figures::Biped& body) const {
        const glm::quat lean = rotation_about({1, 0, 0}, shape_.lean * weight_);
        body.move(pose, lean, {0.0F, body.pelvis(pose).y * (shape_.hips - 1.0F) * weight_, 0.0F});
        const auto place_of = [&](glm::vec3 end, const glm::vec3& top, float length) {
            end.x *= top.x > body.pelvis(pose).x ? 1.0F : -1.0F;
            return top + lean * end * length;
        };
        for (std::size_t side = 0; side < 2; ++side) {
            const glm::vec3 ankle =
                place_of(shape_.feet[side], body.hip(pose, side), body.leg_length(pose));
            body.reach(pose, side, glm::mix(body.ankle(pose, side), ankle, weight_),
                       lean * glm::vec3(0, 0, 1));
            body.point_foot(pose, side, shape_.toes * weight_);
            if (const Arm& arm = arms_[side]; arm.hand != JointId::none) {
                const glm::vec3 top = pose.joint_position(arm.shoulder);
                const glm::vec3 elbow = pose.joint_position(arm.elbow);
                const float length =
                    glm::distance(top, elbow) + glm::distance(elbow, pose.joint_position(arm.hand));
                pose.reach(arm, place_of(shape_.hands[side], top, length), weight_,
                           lean * glm::vec3(0, -0.6F, -0.8F));
            }
        }
        float lies = 0.0F;
        for (const Move move : {Move::crawl, Move::slide}) {
            const auto i = static_cast<std::size_t>(move);
            lies += durations_[i] == 0.0 ? shares_[i] : 0.0F;
        }
        if (lies > 0.0F) {
            body.rest_on_ground(pose, shape_.lean > 0.0F ? 1.0F : -1.0F, lies);
        }
    }

    std::optional<detail::figures::Biped> body_;
    bool has_crouch_;
    Arms arms_{};
    /// The length of the figure's own clip for each move, or 0.
    std::array<double, Figure::move_count> durations_{};
    std::array<float, Figure::move_count> shares_{};
    std::array<ClipAdvice, Figure::move_count> clips_{};
    AnimatorParameters told_{};
    std::optional<Move> move_{};
    Shape shape_{};
    float time_ = 0.0F;
    /// The share of the pose that is made here.
    float weight_ = 0.0F;
    /// The share of the crouch that is made here.
    float stoop_ = 0.0F;
};

}  // namespace surefoot
