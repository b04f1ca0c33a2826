#pragma once
// The definitions of crowd.hpp.

#include <surefoot/core/prefetch.hpp>
#include <surefoot/motion/crowd.hpp>
#include <surefoot/motion/detail/plane_solver.hpp>

namespace surefoot {

SUREFOOT_API Crowd::Crowd(const CrowdSettings& settings)
    : settings_(settings),
      east_(detail::any_perpendicular(detail::normalize_or(settings.up, glm::vec3(0, 1, 0)))),
      north_(glm::cross(glm::dvec3(detail::normalize_or(settings.up, glm::vec3(0, 1, 0))), east_)) {
}

SUREFOOT_API std::size_t Crowd::rebuild(std::span<const CrowdMember> members) {
    const auto is_valid = [](const CrowdMember& member) {
        return detail::is_finite(member.position) &&
               detail::is_finite(member.radius + member.height + member.mass) &&
               member.mass > 0.0F && detail::is_finite(member.half_trunk);
    };
    constexpr float min_radius = 0.01F;  // m, which keeps the cells from vanishing
    // A cell is a little wider than a character's reach, so a search covers about four.
    constexpr double radii_per_cell = 5.0;
    widest_ = min_radius;
    for (const CrowdMember& member : members) {
        widest_ = is_valid(member)
                      ? detail::larger(widest_, member.radius + glm::length(member.half_trunk))
                      : widest_;
    }
    cells_per_metre_ = 1.0 / (radii_per_cell * static_cast<double>(widest_));
    side_ = 4;
    while (std::size_t{side_} * side_ < members.size()) {
        side_ *= 2;
    }
    // A counting sort by bucket.
    starts_.assign(std::size_t{side_} * side_ + 1, 0);
    for (const CrowdMember& member : members) {
        starts_[is_valid(member) ? bucket_at(member.position) : 0] += is_valid(member) ? 1U : 0U;
    }
    for (std::size_t i = 1; i < starts_.size(); ++i) {
        starts_[i] += starts_[i - 1];
    }
    sorted_.resize(starts_.back());
    for (const CrowdMember& member : members) {
        if (is_valid(member)) {
            sorted_[--starts_[bucket_at(member.position)]] = member;
        }
    }
    // Only some of a pile are looked at, which must not depend on the order of `members`.
    for (std::size_t i = 0; i + 1 < starts_.size(); ++i) {
        if (starts_[i + 1] - starts_[i] > pile_size) {
            std::sort(sorted_.data() + starts_[i], sorted_.data() + starts_[i + 1], by_key);
        }
    }
    spots_.resize(sorted_.size());
    std::transform(sorted_.begin(), sorted_.end(), spots_.begin(),
                   [&](const CrowdMember& member) { return spot_of(member); });
    return members.size() - sorted_.size();
}

SUREFOOT_API void Crowd::prefetch(const glm::dvec3& position) const {
    if (sorted_.empty() || !detail::is_finite(position)) {
        return;
    }
    const double half_cell = 0.5 / cells_per_metre_;
    const std::int64_t column = cell_of(glm::dot(position, east_) - half_cell);
    const std::int64_t row = cell_of(glm::dot(position, north_) - half_cell);
    for (const std::size_t bucket : {bucket_of(column, row), bucket_of(column, row + 1)}) {
        const std::size_t first = starts_[bucket];
        const std::size_t count = detail::smaller<std::size_t>(
            starts_[detail::smaller(bucket + 2, starts_.size() - 1)] - first, pile_size);
        detail::prefetch(spots_.data() + first, count * sizeof(Spot));
        detail::prefetch(sorted_.data() + first, count * sizeof(CrowdMember));
    }
}

SUREFOOT_API Crowd::Spot Crowd::spot_of(const CrowdMember& member) const {
    const glm::vec3 soles = detail::offset_to(member.position, sorted_.front().position);
    const float rounding =
        1e-4F + 1e-6F * (std::abs(soles.x) + std::abs(soles.y) + std::abs(soles.z));
    return {soles, member.radius + glm::length(member.half_trunk) + rounding,
            member.height + rounding};
}

SUREFOOT_API glm::vec3 Crowd::steer(const CrowdMember& self, const glm::vec3& up,
                                    const glm::vec3& displacement, float dt) const {
    const glm::vec3 flat = detail::project_on_plane(displacement, up);
    const float easing = settings_.separation_speed * dt;
    const Neighbours neighbours =
        nearest(self, up, 2.0F * (std::sqrt(detail::length_squared(flat)) + easing));
    glm::vec3 apart = neighbours.has_twin ? way_from_twins(self, *neighbours.itself, up) * easing
                                          : glm::vec3(0.0F);
    if (neighbours.empty()) {
        return neighbours.has_twin ? displacement + apart : displacement;
    }
    glm::vec3 pushed(0.0F);
    for (const Neighbour& other : neighbours) {
        const glm::vec3 overlap =
            other.away * (self.holds_on ? 0.0F : detail::larger(-other.gap, 0.0F));
        apart += overlap * ((1.0F - std::abs(other.dominance)) / 2.0F);
        pushed += overlap * std::sqrt(detail::larger(-other.dominance, 0.0F));
    }
    // Easing apart may press into others, or the rim of a pile would pen its middle in.
    return displacement - flat + slide_past(neighbours, up, flat, true) +
           detail::clamp_length(apart, easing) + detail::clamp_length(pushed, self.radius);
}

SUREFOOT_API glm::vec3 Crowd::way_past(const CrowdMember& self, const glm::vec3& up,
                                       const glm::vec3& direction, float reach) const {
    return slide_past(nearest(self, up, reach), up, direction, false);
}

SUREFOOT_API glm::vec3 Crowd::slide_past(const Neighbours& neighbours, const glm::vec3& up,
                                         const glm::vec3& wanted, bool closes_gaps) {
    constexpr float min_pushing_dominance = 0.1F;  // from 1.2 times the other's mass
    constexpr float head_on_sine = 0.1F;           // within 6 degrees
    constexpr float centred_sine = 0.01F;          // closer than this, the side is the right
    if (neighbours.empty() || detail::is_zero(wanted)) {
        return wanted;
    }
    detail::Planes planes;
    for (const Neighbour& other : neighbours) {
        // A share of the move, so that the speed of pushing is the same at any tick rate.
        const float push = other.dominance > 0.0F
                               ? std::sqrt(other.dominance * detail::length_squared(wanted))
                               : 0.0F;
        const float pressing =
            detail::clamped(other.give + push + detail::smaller(other.gap, 0.0F), 0.0F, push);
        const float room = detail::larger(other.gap / 2.0F, 0.0F) + pressing;
        const bool is_pushed = other.dominance > min_pushing_dominance;
        planes.push_back(
            {other.away, closes_gaps ? -room : (is_pushed ? -detail::no_limit : 0.0F)});
    }
    // No slack, or a throng that keeps pressing would slowly sink into itself.
    const auto solve = [&](const glm::vec3& move) {
        return detail::closest_allowed(move, planes, 0.0F).value_or(detail::PlaneSolution{});
    };
    const detail::PlaneSolution straight = solve(wanted);
    if (!std::has_single_bit(straight.active)) {
        return straight.move;
    }
    const Neighbour& other =
        neighbours[static_cast<std::size_t>(std::countr_zero(straight.active))];
    const glm::vec3 right = glm::cross(up, other.away);
    const float length = glm::length(wanted);
    const float aside = glm::dot(wanted, right);
    if (other.stands || std::abs(aside) > head_on_sine * length) {
        return straight.move;
    }
    const float lost = glm::distance(wanted, straight.move);
    return solve(wanted + right * (aside < -centred_sine * length ? -lost / 2.0F : lost / 2.0F))
        .move;
}

SUREFOOT_API glm::vec3 Crowd::between_axes(const CrowdMember& self, const CrowdMember& other,
                                           const glm::vec3& flat) {
    const glm::vec3& a = self.half_trunk;
    const glm::vec3& b = other.half_trunk;
    // The place on an axis, from -1 to 1, that is nearest to a point.
    const auto nearest_on = [](const glm::vec3& axis, const glm::vec3& point) {
        const float squared = detail::length_squared(axis);
        return squared > 0.0F ? detail::clamped(glm::dot(point, axis) / squared, -1.0F, 1.0F)
                              : 0.0F;
    };
    // Two axes that do not cross are nearest at one of the four ends.
    glm::vec3 best = flat;
    for (const float end : {-1.0F, 1.0F}) {
        const glm::vec3 own = flat + a * end;
        const glm::vec3 theirs = flat - b * end;
        for (const glm::vec3& way :
             {own - b * nearest_on(b, own), theirs + a * nearest_on(a, -theirs)}) {
            best = detail::length_squared(way) < detail::length_squared(best) ? way : best;
        }
    }
    return best;
}

SUREFOOT_API std::int64_t Crowd::cell_of(double metres) const {
    constexpr double last_cell = 1e15;  // well within an int64
    return static_cast<std::int64_t>(
        std::floor(detail::clamped(metres * cells_per_metre_, -last_cell, last_cell)));
}

SUREFOOT_API std::size_t Crowd::bucket_at(const glm::dvec3& position) const {
    return bucket_of(cell_of(glm::dot(position, east_)), cell_of(glm::dot(position, north_)));
}

SUREFOOT_API glm::vec3 Crowd::way_apart(CharacterKey self, CharacterKey other,
                                        const glm::vec3& up) {
    const auto nudge = [&](CharacterKey key) {
        const float degrees = 360.0F * detail::Random(static_cast<std::uint64_t>(key)).unit();
        return detail::rotated_about(detail::any_perpendicular(up), up, degrees);
    };
    return detail::normalize_or(nudge(self) - nudge(other),
                                self < other ? nudge(self) : -nudge(other));
}

SUREFOOT_API glm::vec3 Crowd::way_from_twins(const CrowdMember& self, const CrowdMember& twin,
                                             const glm::vec3& up) const {
    constexpr float golden_angle = 137.50776F;  // degrees, which spreads any number evenly
    const std::size_t bucket = bucket_at(twin.position);
    float degrees = 0.0F;
    for (std::size_t i = starts_[bucket]; i < starts_[bucket + 1]; ++i) {
        if (sorted_[i].owner == self.owner) {
            return detail::rotated_about(detail::any_perpendicular(up), up, degrees);
        }
        degrees += golden_angle;
    }
    return glm::vec3(0.0F);
}

SUREFOOT_API void Crowd::consider(const CrowdMember& self, const glm::vec3& up, float reach,
                                  const CrowdMember& member, Neighbours& found) {
    const CrowdMember* stranger = &member;
    if (member.key == self.key) {
        if (found.itself == nullptr || glm::distance(member.position, self.position) <
                                           glm::distance(found.itself->position, self.position)) {
            std::swap(stranger, found.itself);
        }
        if (stranger == nullptr || is_twin(*stranger, found.itself)) {
            found.has_twin |= stranger != nullptr && self.owner != nullptr;
            return;
        }
    }
    const CrowdMember& other = *stranger;
    const glm::vec3 offset = detail::offset_to(self.position, other.position);
    const float above = glm::dot(offset, up);
    glm::vec3 flat = offset - up * above;
    if (!detail::is_zero(self.half_trunk) || !detail::is_zero(other.half_trunk)) {
        flat = between_axes(self, other, flat);
    }
    const float touching = self.radius + other.radius;
    const float squared = detail::length_squared(flat);
    if (squared > (touching + reach) * (touching + reach) || above >= other.height ||
        -above >= self.height || other.radius <= 0.0F) {
        return;
    }
    constexpr float same_spot = 1e-5F;  // m
    const float distance = std::sqrt(squared);
    const Neighbour neighbour{
        distance - touching,
        other.key,
        distance > same_spot ? flat / distance : way_apart(self.key, other.key, up),
        self.holds_on || other.holds_on ? 0.0F
                                        : (self.mass - other.mass) / (self.mass + other.mass),
        detail::smaller(self.radius, other.radius),
        other.stands};
    detail::insert_in_order(found, neighbour, [](const Neighbour& a, const Neighbour& b) {
        return a.gap != b.gap ? a.gap < b.gap : a.key < b.key;
    });
}

SUREFOOT_API void Crowd::search_run(std::size_t first, std::size_t end, const CrowdMember& self,
                                    const glm::vec3& up, float reach, Neighbours& found) const {
    // A list is made without branches, since no processor could predict them.
    const Spot own = spot_of(self);
    std::array<std::size_t, pile_size> close;
    std::size_t count = 0;
    for (std::size_t i = first; i < end; ++i) {
        const glm::vec3 offset = own.soles - spots_[i].soles;
        const float above = glm::dot(offset, up);
        const float limit = own.radius + spots_[i].radius + reach;
        const float beyond = detail::length_squared(offset - up * above) - limit * limit;
        close[count] = i;
        count += detail::larger(
                     beyond, detail::larger(above - spots_[i].height, -above - own.height)) <= 0.0F
                     ? 1U
                     : 0U;
    }
    for (std::size_t i = 0; i < count; ++i) {
        consider(self, up, reach, sorted_[close[i]], found);
    }
}

SUREFOOT_API void Crowd::search_pile(std::span<const CrowdMember> members, const CrowdMember& self,
                                     const glm::vec3& up, float reach, Neighbours& found) {
    auto at = static_cast<std::size_t>(
        std::lower_bound(members.begin(), members.end(), self, by_key) - members.begin());
    for (std::size_t seen = 0; seen < members.size(); ++seen, ++at) {
        at = at == members.size() ? 0 : at;
        const bool is_surrounded = found.full() && found.back().gap < 0.0F;
        if (seen >= pile_size && (is_surrounded || is_twin(members[at], found.itself))) {
            return;
        }
        consider(self, up, reach, members[at], found);
    }
}

SUREFOOT_API Crowd::Neighbours Crowd::nearest(const CrowdMember& self, const glm::vec3& up,
                                              float reach) const {
    Neighbours found;
    if (sorted_.empty() || !detail::is_finite(self.position) || !detail::is_finite(reach)) {
        return found;
    }
    const auto span =
        static_cast<double>(self.radius + glm::length(self.half_trunk) + widest_ + reach);
    const auto cells_along = [&](const glm::dvec3& axis) {
        const double middle = glm::dot(self.position, axis);
        const std::int64_t first = cell_of(middle - span);
        return std::pair(first,
                         detail::smaller<std::int64_t>(cell_of(middle + span), first + side_ - 1));
    };
    const auto [first_column, last_column] = cells_along(east_);
    const auto [first_row, last_row] = cells_along(north_);
    for (std::int64_t row = first_row; row <= last_row; ++row) {
        for (std::int64_t column = first_column; column <= last_column; ++column) {
            const std::size_t first = starts_[bucket_of(column, row)];
            const std::size_t end = starts_[bucket_of(column, row) + 1];
            if (end - first > pile_size) {
                search_pile({&sorted_[first], end - first}, self, up, reach, found);
            } else if (end > first) {
                search_run(first, end, self, up, reach, found);
            }
        }
    }
    return found;
}

}  // namespace surefoot
