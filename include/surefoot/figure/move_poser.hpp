#pragma once
// A pose for every move: the figure's own clip where its name says that it has one, and else one
// that is made by leaning the body and placing the hands and feet.

#include <surefoot/figure/figure.hpp>
#include <surefoot/placement/placed_pose.hpp>
#include <surefoot/traversal.hpp>

namespace surefoot {

/// Fades from move to move of one character, and poses its figure for them.
class MovePoser {
public:
    /// It keeps nothing that refers to the figure.
    explicit MovePoser(const Figure& figure)
        : pelvis_(figure.pelvis),
          outline_(figure.outline),
          has_crouch_(
              std::any_of(figure.gait.clips.begin(), figure.gait.clips.end(),
                          [](const GaitClip& clip) { return clip.style == Figure::crouching; })) {
        if (const Result<Arms> found = find_arms(ClipPose(figure.rig))) {
            arms_ = *found;
        }
        for (const Leg& leg : figure.legs) {
            if (figure.legs.size() == 2 && leg.bones.size() == 2 && leg.foot != JointId::none) {
                legs_.push_back({leg.bones[0], leg.bones[1], leg.foot});
            }
        }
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
        if (move_ && move_ != Move::leap && legs_.size() == 2) {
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
        if (stoop_ > 0.0F && legs_.size() == 2) {
            stoop(pose);
        }
        if (weight_ > 0.0F && legs_.size() == 2) {
            const glm::quat lean = rotation_about({1, 0, 0}, shape_.lean * weight_);
            const float drop = pose.joint_position(pelvis_).y * (1.0F - shape_.hips) * weight_;
            const std::array ankles{ankle_of(pose, legs_[0]), ankle_of(pose, legs_[1])};
            move_body(pose, lean, {0.0F, -drop, 0.0F});
            for (std::size_t side = 0; side < 2; ++side) {
                stretch(pose, legs_[side], lean, shape_.feet[side], {0, 0, 1});
                bring_foot(pose, legs_[side], ankles[side]);
                stretch(pose, arms_[side], lean, shape_.hands[side], {0, -0.6F, -0.8F});
            }
            rest_on_ground(pose);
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

        void approach(const Shape& to, float share) {
            lean = glm::mix(lean, to.lean, share);
            hips = glm::mix(hips, to.hips, share);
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
                        both({0.45F - 0.25F * stroke.z, 0.3F + 0.45F * stroke.y, 0.35F})};
            case Move::slide:
                return {-40, 0.25F, both({0.1F, -0.7F, 0.35F}, {0, -0.13F, 0.08F}),
                        both({0.5F, -0.6F, -0.3F})};
            case Move::crawl:
                return {85, 0.2F, both({0.2F, -0.97F, 0}, {0, 0.02F * pace * stroke.y, 0}),
                        both({0.3F, 0.8F, 0.2F}, {0, -0.1F * pace * stroke.y, 0})};
            case Move::dash:
                return {30, 0.85F, both({0, -0.72F, 0.25F}, {0, 0.15F, 0.4F}),
                        both({0.2F, -0.75F, -0.5F})};
            case Move::ride: return {5, 1, both({0.35F, -0.7F, 0.25F}), both({0, -0.5F, 0.55F})};
            case Move::leap: break;
        }
        return {8, 1, both({0.03F, -0.75F, 0}, {0, 0.08F, 0.25F}),
                both({0.4F, -0.55F, 0.1F}, {0, 0, -0.35F})};
    }

    /// The foot in the space of its shin.
    static glm::mat4 ankle_of(const PlacedPose& pose, const Arm& leg) {
        return glm::inverse(pose.joint_matrix(leg.elbow)) * pose.joint_matrix(leg.hand);
    }

    /// A foot that hangs from the root, as an IK target, does not follow its shin by itself.
    static void bring_foot(PlacedPose& pose, const Arm& leg, const glm::mat4& ankle) {
        put_foot(pose, leg, pose.joint_matrix(leg.elbow) * ankle);
    }

    static void put_foot(PlacedPose& pose, const Arm& leg, const glm::mat4& wanted) {
        pose.turn(leg.hand,
                  detail::compose(detail::rotation_of(wanted),
                                  detail::inverse_of(pose.joint_rotation(leg.hand))),
                  glm::vec3(wanted[3]) - pose.joint_position(leg.hand));
    }

    static float length_of(const PlacedPose& pose, const Arm& limb) {
        const glm::vec3 middle = pose.joint_position(limb.elbow);
        return glm::distance(pose.joint_position(limb.shoulder), middle) +
               glm::distance(middle, pose.joint_position(limb.hand));
    }

    /// Moves the body as one, with the feet.
    void move_body(PlacedPose& pose, const glm::quat& turn, const glm::vec3& shift) const {
        const std::array ankles{ankle_of(pose, legs_[0]), ankle_of(pose, legs_[1])};
        pose.turn(pelvis_, turn, shift);
        bring_foot(pose, legs_[0], ankles[0]);
        bring_foot(pose, legs_[1], ankles[1]);
    }

    /// A crouch for a figure that has no clip of one. The feet stay as they were placed.
    void stoop(PlacedPose& pose) const {
        constexpr float lean_degrees = 45.0F;
        const glm::vec3 hips(0.0F, -0.38F, -0.15F);  // legs
        const std::array feet{pose.joint_matrix(legs_[0].hand), pose.joint_matrix(legs_[1].hand)};
        move_body(pose, rotation_about({1, 0, 0}, lean_degrees * stoop_),
                  hips * (length_of(pose, legs_[0]) * stoop_));
        for (std::size_t side = 0; side < 2; ++side) {
            pose.reach(legs_[side], glm::vec3(feet[side][3]), 1.0F, {0, 0, 1});
            put_foot(pose, legs_[side], feet[side]);
        }
    }

    /// A large head or belly would lie in the ground. The body is tipped up about its feet until
    /// that is clear, and then raised by what is left.
    void rest_on_ground(PlacedPose& pose) const {
        float share = 0.0F;
        for (const Move lying : {Move::crawl, Move::slide}) {
            const auto i = static_cast<std::size_t>(lying);
            share += durations_[i] == 0.0 ? shares_[i] : 0.0F;
        }
        if (share == 0.0F) {
            return;
        }
        const auto place_of = [&](const SkinPoint& point) {
            return glm::vec3(pose.joint_matrix(point.joint) * glm::vec4(point.position, 1.0F));
        };
        const float way = shape_.lean > 0.0F ? 1.0F : -1.0F;
        const glm::vec3 feet =
            (pose.joint_position(legs_[0].hand) + pose.joint_position(legs_[1].hand)) / 2.0F;
        const float nearest = length_of(pose, legs_[0]);  // what is nearer has too short a lever
        float sine = 0.0F;
        for (const SkinPoint& point : outline_) {
            const glm::vec3 at = place_of(point);
            const float lever = (at.z - feet.z) * way;
            sine = lever > nearest ? detail::larger(sine, -at.y / std::hypot(lever, at.y)) : sine;
        }
        const glm::quat tip = rotation_about({-way, 0, 0}, glm::degrees(std::asin(sine)) * share);
        const glm::vec3 arm = pose.joint_position(pelvis_) - feet;
        move_body(pose, tip, tip * arm - arm);
        float depth = 0.0F;
        for (const SkinPoint& point : outline_) {
            depth = detail::larger(depth, -place_of(point).y);
        }
        move_body(pose, Transform{}.rotation, {0.0F, depth * share, 0.0F});
    }

    void stretch(PlacedPose& pose, const Arm& limb, const glm::quat& lean, glm::vec3 end,
                 const glm::vec3& bend) const {
        if (limb.hand != JointId::none) {
            const glm::vec3 top = pose.joint_position(limb.shoulder);
            end.x *= top.x > pose.joint_position(pelvis_).x ? 1.0F : -1.0F;
            pose.reach(limb, top + lean * end * length_of(pose, limb), weight_, lean * bend);
        }
    }

    JointId pelvis_;
    std::vector<SkinPoint> outline_;
    bool has_crouch_;
    Arms arms_{};
    /// A leg of two bones is solved as an arm is.
    std::vector<Arm> legs_;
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
