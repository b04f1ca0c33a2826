#include "support/catch.hpp"

#include <surefoot/contacts/contact_tracker.hpp>
#include <surefoot/core/random.hpp>

#include <set>

namespace surefoot::test {

/// An overlapper that reports whatever it is given.
struct Scripted {
    std::vector<Hit> hits;
    void overlap(const Capsule& /*capsule*/, float margin, const Filter& /*filter*/,
                 HitVisitor visit) const {
        for (const Hit& hit : hits) {
            if (hit.distance <= margin) {
                visit(hit);
            }
        }
    }
};

TEST_CASE("whatever is touched, enters and exits pair up and come in order") {
    detail::Random random(GENERATE(1U, 2U, 3U));
    ContactState state;
    std::set<BodyId> inside;
    for (int tick = 0; tick <= 3000; ++tick) {
        Scripted world;
        for (std::uint32_t i = tick < 3000 ? random.below(40) : 0; i > 0; --i) {
            world.hits.push_back({.distance = random.between(-0.1F, 0.2F),
                                  .normal = {0, 1, 0},
                                  .collider = {BodyId{random.below(16)}}});
        }
        ContactEvents events;
        track_contacts({}, state, {}, world, events);
        std::set<BodyId> heard;
        std::pair<bool, BodyId> last{false, BodyId{0}};
        const std::set<BodyId> before = inside;
        for (const ContactEvent& event : events) {
            const BodyId body = event.hit.collider.body;
            const bool enters = event.phase == ContactPhase::enter;
            REQUIRE(heard.insert(body).second);
            REQUIRE(inside.contains(body) != enters);
            REQUIRE(std::exchange(last, {enters, body}) <= std::pair(enters, body));
            event.phase == ContactPhase::exit ? static_cast<void>(inside.erase(body))
                                              : static_cast<void>(inside.insert(body));
        }
        REQUIRE(std::includes(heard.begin(), heard.end(), before.begin(), before.end()));
    }
    CHECK(inside.empty());
}

}  // namespace surefoot::test
