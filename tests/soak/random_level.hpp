#pragma once

#include "support/level.hpp"
#include "support/scenery.hpp"

#include <surefoot/core/random.hpp>

namespace surefoot::test {

/// A walled yard, strewn by seed with tilted boxes, wedges, slivers, triangles without area,
/// round things and bodies that move.
class RandomLevel {
public:
    static constexpr double half_width = 8.0;

    RandomLevel(std::string_view engine, std::uint64_t seed)
        : level_(make_level(engine)), random_(detail::mix_bits(seed)) {
        level_->add(flat_floor());
        for (const float degrees : {0.0F, 90.0F, 180.0F, 270.0F}) {
            level_->add(
                placed(block_at(half_width, 40), {.rotation = rotation_about({0, 1, 0}, degrees)}));
        }
        for (int i = 0; i < 22; ++i) {
            level_->add(
                {BoxShape{vector(0.03F, 0.9F)}, anywhere(i % 4 == 0 ? 2.2F : 0.4F, i % 3 != 0)});
        }
        for (int i = 0; i < 6; ++i) {
            level_->add({wedge(), anywhere(0, false)});
            level_->add({scraps(), anywhere(0.5F, true)});
            level_->add({i % 2 == 0 ? Shape(SphereShape{random_.between(0.05F, 1.0F)})
                                    : Shape(CapsuleShape{random_.between(0.03F, 0.4F),
                                                         random_.between(0.1F, 1.5F)}),
                         anywhere(0.3F, true)});
        }
        for (int i = 0; i < 3; ++i) {
            const BodyDefinition mover{BoxShape{vector(0.15F, 1.2F)}, anywhere(1.0F, i == 0),
                                       BodyKind::kinematic};
            movers_.push_back({level_->add(mover), mover.transform, vector(-1.5F, 1.5F),
                               random_.between(-60, 60)});
        }
    }

    void advance(double time, float dt) {
        for (const Mover& mover : movers_) {
            const glm::quat turn =
                rotation_about({0, 1, 0}, static_cast<float>(std::fmod(time * mover.spin, 360.0)));
            level_->move(mover.body,
                         {mover.home.position + glm::dvec3(mover.swing) * std::sin(time),
                          detail::compose(turn, mover.home.rotation)},
                         dt);
        }
    }

    [[nodiscard]] AnyWorld world() const { return level_->world(); }

private:
    struct Mover {
        BodyId body;
        Transform home;
        glm::vec3 swing;
        /// Degrees a second.
        double spin;
    };

    glm::vec3 vector(float low, float high) {
        return {random_.between(low, high), random_.between(low, high), random_.between(low, high)};
    }

    Transform anywhere(float highest, bool tilted) {
        const glm::vec3 share = vector(-1, 1);
        const glm::vec3 axis = tilted ? vector(-1, 1) : glm::vec3(0, 1, 0);
        return {{share.x * half_width, std::abs(share.y) * highest, share.z * half_width},
                rotation_about(axis, random_.between(0, 360))};
    }

    MeshShape wedge() {
        const glm::vec3 size = vector(0.2F, 2.0F);
        return {{{0, 0, 0},
                 {0, 0, size.z},
                 {size.x, 0, 0},
                 {size.x, 0, size.z},
                 {size.x, size.y, 0},
                 {size.x, size.y, size.z}},
                {{0, 1, 5}, {0, 5, 4}, {2, 4, 5}, {2, 5, 3}, {0, 4, 2}, {1, 3, 5}}};
    }

    /// A loose triangle, a sliver, a line and a point.
    MeshShape scraps() {
        const glm::vec3 far_end = vector(-2, 2);
        return {{glm::vec3(0), far_end, far_end / 2.0F + vector(-1e-3F, 1e-3F), far_end * 0.3F,
                 vector(-1, 1), vector(-1, 1)},
                {{0, 4, 5}, {0, 1, 2}, {0, 3, 1}, {4, 4, 4}}};
    }

    std::unique_ptr<Level> level_;
    detail::Random random_;
    std::vector<Mover> movers_;
};

}  // namespace surefoot::test
