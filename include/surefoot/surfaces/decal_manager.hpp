#pragma once

#include <surefoot/surfaces/detail/decal_store.hpp>

namespace surefoot {

/// Keeps a bounded number of decals, wears them out, and moves them with their bodies. A sink may
/// call back in, on the same terms as with a SurfaceManager.
class DecalManager {
public:
    /// Allocates the pool. The settings should pass `validate`.
    explicit DecalManager(const DecalSettings& settings = {}) : store_(settings, queue_) {}

    /// A new capacity takes effect in the next update, which then removes every decal.
    void set_settings(const DecalSettings& settings) { store_.set_settings(settings); }

    /// Adds a decal. No handle when it overhangs an edge, the limit is 0, or sinks have called
    /// back in too deeply.
    template <RayCaster World, DecalSink... Sinks>
    Handle<Decal> add(const DecalPlacement& placement, const World& world, Sinks&&... sinks) {
        Handle<Decal> handle;
        run(
            [&, copy = placement](const Call& call) {
                handle = call.is_runaway() ? handle : store_.add(copy, world, queue_, call);
            },
            sinks...);
        return handle;
    }

    /// Fades decals, and moves or removes those whose bodies have moved or gone.
    template <RayCaster World, DecalSink... Sinks>
    void update(float dt, const World& world, Sinks&&... sinks) {
        run(
            [&](const Call& call) {
                if (!call.is_runaway()) {
                    store_.update(dt, world, queue_);
                }
            },
            sinks...);
    }

    /// Removes every decal.
    template <DecalSink... Sinks>
    void clear(Sinks&&... sinks) {
        run([&](const Call& /*call*/) { store_.clear(queue_); }, sinks...);
    }

    /// Adds `offset` to every position. The sink is not told, since the engine moves its own.
    void shift_origin(const glm::dvec3& offset) {
        store_.shift_origin(offset);
        queue_.shift_origin(offset);
    }

    /// The decals, with those that are fading.
    [[nodiscard]] const Pool<Decal>& decals() const { return store_.decals(); }

private:
    using Call = detail::RequestQueue::Call;

    template <class... Sinks>
    void run(FunctionRef<void(const Call&)> change, Sinks&... sinks) {
        detail::with_sinks(
            [&](const detail::AnySinks& all) {
                const Call call(queue_, all);
                change(call);
                call.deliver();
            },
            sinks...);
    }

    detail::RequestQueue queue_;
    detail::DecalStore store_;
};

}  // namespace surefoot
