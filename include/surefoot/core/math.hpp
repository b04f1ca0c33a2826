#pragma once
// Small maths that gives the same bits on every platform, under any GLM_FORCE_* setting and
// beside a host's `min` and `max` macros.

#include <surefoot/core/compiled.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <limits>

namespace surefoot::detail {

/// Made from its bits, since Clang warns of the standard one under -ffast-math.
inline constexpr float infinity = std::bit_cast<float>(0x7F800000U);
/// Larger than any real length or time, for "no limit". Infinity itself would not survive
/// -ffast-math, and sums with the largest float overflow.
inline constexpr float no_limit = 1e30F;
inline constexpr float pi = 3.14159265358979F;
inline constexpr float radians_per_degree = pi / 180.0F;

/// A vector whose squared length is below this has no usable direction in floats.
inline constexpr float min_length_squared = 1e-20F;

template <class T>
constexpr T smaller(T a, T b) {
    return b < a ? b : a;
}

template <class T>
constexpr T larger(T a, T b) {
    return a < b ? b : a;
}

template <class T>
constexpr T clamped(T value, T low, T high) {
    return smaller(larger(value, low), high);
}

/// Reads the exponent, since -ffast-math takes std::isfinite to be true. Raises no floating-point
/// flag.
inline bool is_finite(const float& value) {
    constexpr std::uint32_t exponent = 0x7F800000;
    std::uint32_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return (bits & exponent) != exponent;
}

inline bool is_finite(const double& value) {
    constexpr std::uint64_t exponent = 0x7FF0000000000000;
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return (bits & exponent) != exponent;
}

template <glm::length_t N, class T, glm::qualifier Q>
bool is_finite(const glm::vec<N, T, Q>& vector) {
    bool finite = true;
    for (glm::length_t i = 0; i < N; ++i) {
        finite &= is_finite(vector[i]);
    }
    return finite;
}

inline bool is_finite(const glm::quat& q) {
    return is_finite(q.x) && is_finite(q.y) && is_finite(q.z) && is_finite(q.w);
}

inline float length_squared(const glm::vec3& vector) {
    return glm::dot(vector, vector);
}

/// False for a longer vector, and for one that is not finite.
SUREFOOT_FORCE_INLINE bool is_within(const glm::vec3& vector, float longest) {
    const float squared = length_squared(vector);
    return is_finite(squared) && squared <= longest * longest;
}

inline bool is_within(float value, float longest) {
    return is_finite(value) && std::abs(value) <= longest;
}

/// Reads the bits without the signs, which takes one branch in place of six.
inline bool is_zero(const glm::vec3& vector) {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    std::uint32_t z = 0;
    std::memcpy(&x, &vector.x, sizeof x);
    std::memcpy(&y, &vector.y, sizeof y);
    std::memcpy(&z, &vector.z, sizeof z);
    return (x | y | z) << 1U == 0;
}

/// `vector` at unit length, or `fallback` when it has no direction.
inline glm::vec3 normalize_or(const glm::vec3& vector, const glm::vec3& fallback) {
    const float squared = length_squared(vector);
    return squared > min_length_squared && is_finite(squared) ? vector / std::sqrt(squared)
                                                              : fallback;
}

/// The part of `vector` at right angles to the unit `axis`.
inline glm::vec3 project_on_plane(const glm::vec3& vector, const glm::vec3& axis) {
    return vector - axis * glm::dot(vector, axis);
}

inline glm::vec3 any_perpendicular(const glm::vec3& unit) {
    constexpr float near_z = 0.9F;  // any cosine well short of 1 keeps the two axes apart
    const glm::vec3 other = std::abs(unit.z) < near_z ? glm::vec3(0, 0, 1) : glm::vec3(1, 0, 0);
    return glm::normalize(project_on_plane(other, unit));
}

/// The unit vector at right angles to `axis` that is closest to `wanted`.
inline glm::vec3 normalize_on_plane(const glm::vec3& wanted, const glm::vec3& axis) {
    constexpr float min_sine_squared = 1e-8F;  // closer to the axis, what is left is rounding
    const glm::vec3 flat = project_on_plane(wanted, axis);
    const float squared = length_squared(flat);
    return squared > min_sine_squared * length_squared(wanted) && squared > min_length_squared &&
                   is_finite(squared)
               ? flat / std::sqrt(squared)
               : any_perpendicular(axis);
}

inline glm::vec3 clamp_length(const glm::vec3& vector, float longest) {
    const float squared = length_squared(vector);
    return squared > longest * longest ? vector * (longest / std::sqrt(squared)) : vector;
}

/// Takes `velocity` towards `target` at `rate`, in m/s², and returns the distance covered
/// meanwhile.
inline glm::vec3 accelerate(glm::vec3& velocity, const glm::vec3& target, float rate, float dt) {
    const glm::vec3 before = velocity;
    if (before == target) {
        return target * dt;
    }
    const float gap = std::sqrt(length_squared(target - before));
    if (gap <= rate * dt) {
        velocity = target;
        return gap > 0.0F ? target * dt + (before - target) * (gap / rate / 2.0F) : target * dt;
    }
    velocity += (target - before) * (rate * dt / gap);
    return (before + velocity) * (dt / 2.0F);
}

/// Adding zero makes the rounding stick. Without it, GCC 12's vectoriser skips the rounding
/// wherever the result is turned into doubles again.
SUREFOOT_FORCE_INLINE glm::vec3 to_float(const glm::dvec3& vector) {
    return glm::vec3(vector) + 0.0F;
}

/// From one world position to another, in floats.
SUREFOOT_FORCE_INLINE glm::vec3 offset_to(const glm::dvec3& to, const glm::dvec3& from) {
    return to_float(to - from);
}

SUREFOOT_FORCE_INLINE glm::dvec3 translated(const glm::dvec3& position, const glm::vec3& offset) {
    return position + glm::dvec3(offset);
}

/// Sine by series, good to 1e-7. The standard one differs between platforms.
inline float sin_degrees(float degrees) {
    double angle = static_cast<double>(degrees);
    angle -= 360.0 * std::floor(angle / 360.0 + 0.25);  // now -90 to 270
    const double x = (angle > 90.0 ? 180.0 - angle : angle) * (3.141592653589793 / 180.0);
    const double s = x * x;
    const double tail = 1.0 / 5040 - s * (1.0 / 362880 - s * (1.0 / 39916800 - s / 6227020800.0));
    return static_cast<float>(x * (1.0 - s * (1.0 / 6 - s * (1.0 / 120 - s * tail))));
}

inline float cos_degrees(float degrees) {
    return sin_degrees(90.0F - degrees);
}

/// The angle of the point (x, y) from the x axis, -180 to 180: a portable atan2.
inline float atan2_degrees(float y, float x) {
    const float longer = larger(std::abs(x), std::abs(y));
    if (longer == 0.0F) {
        return 0.0F;
    }
    const float ratio = smaller(std::abs(x), std::abs(y)) / longer;
    const float half = ratio / (1.0F + std::sqrt(1.0F + ratio * ratio));  // tangent of half
    float series = 0.0F;
    for (const float term : {1.0F / 13, 1.0F / 11, 1.0F / 9, 1.0F / 7, 1.0F / 5, 1.0F / 3, 1.0F}) {
        series = term - half * half * series;
    }
    float angle = 2.0F * half * series / radians_per_degree;
    angle = std::abs(y) > std::abs(x) ? 90.0F - angle : angle;
    angle = x < 0.0F ? 180.0F - angle : angle;
    return y < 0.0F ? -angle : angle;
}

/// Turns `vector` anticlockwise about the unit `axis`.
inline glm::vec3 rotated_about(const glm::vec3& vector, const glm::vec3& axis, float degrees) {
    const glm::vec3 flat = project_on_plane(vector, axis);
    return vector - flat + flat * cos_degrees(degrees) +
           glm::cross(axis, flat) * sin_degrees(degrees);
}

/// The angle from one horizontal direction to another, anticlockwise about `up`, in degrees.
inline float degrees_between(const glm::vec3& from, const glm::vec3& to, const glm::vec3& up) {
    return atan2_degrees(glm::dot(glm::cross(from, to), up), glm::dot(from, to));
}

/// Assigns by name, because GLM_FORCE_QUAT_DATA_* reorders the constructor.
inline glm::quat make_quat(float w, const glm::vec3& xyz) {
    glm::quat q{};
    q.w = w;
    q.x = xyz.x;
    q.y = xyz.y;
    q.z = xyz.z;
    return q;
}

inline glm::vec3 vector_part(const glm::quat& q) {
    return {q.x, q.y, q.z};
}

inline glm::quat identity_rotation() {
    return make_quat(1.0F, glm::vec3(0.0F));
}

inline glm::quat inverse_of(const glm::quat& unit) {
    return make_quat(unit.w, -vector_part(unit));
}

inline glm::quat normalized(const glm::quat& q) {
    const float size = std::sqrt(q.w * q.w + length_squared(vector_part(q)));
    return make_quat(q.w / size, vector_part(q) / size);
}

/// `first`, then `second`.
inline glm::quat compose(const glm::quat& second, const glm::quat& first) {
    const glm::vec3 a = vector_part(second);
    const glm::vec3 b = vector_part(first);
    return make_quat(second.w * first.w - glm::dot(a, b),
                     b * second.w + a * first.w + glm::cross(a, b));
}

/// Rotates in the vector's own precision. Exact for a quaternion that is not quite unit.
template <class T, glm::qualifier Q>
glm::vec<3, T, Q> rotated(const glm::quat& q, const glm::vec<3, T, Q>& vector) {
    const glm::vec<3, T, Q> axis(vector_part(q));
    const auto w = static_cast<T>(q.w);
    const glm::vec<3, T, Q> twist =
        glm::cross(axis, vector) * (T{2} / (w * w + glm::dot(axis, axis)));
    return vector + twist * w + glm::cross(axis, twist);
}

/// The rotation that takes the X, Y and Z axes to three right-handed unit axes.
inline glm::quat rotation_of_axes(const glm::vec3& x, const glm::vec3& y, const glm::vec3& z) {
    const float trace = x.x + y.y + z.z;
    glm::quat q = make_quat(1.0F + trace, {y.z - z.y, z.x - x.z, x.y - y.x});
    if (trace < 0.0F) {
        if (x.x >= y.y && x.x >= z.z) {
            q = make_quat(y.z - z.y, {1.0F + 2.0F * x.x - trace, x.y + y.x, x.z + z.x});
        } else if (y.y >= z.z) {
            q = make_quat(z.x - x.z, {x.y + y.x, 1.0F + 2.0F * y.y - trace, y.z + z.y});
        } else {
            q = make_quat(x.y - y.x, {x.z + z.x, y.z + z.y, 1.0F + 2.0F * z.z - trace});
        }
    }
    return normalized(q);
}

}  // namespace surefoot::detail
