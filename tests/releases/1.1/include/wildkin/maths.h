/* Vectors, angles and random streams. Angles are degrees. Every call here is [pure]. */
#ifndef WILDKIN_MATHS_H
#define WILDKIN_MATHS_H

#include <math.h>
#include <wildkin/base.h>

#define WK_PI 3.14159265358979323846
#define WK_RADIANS_PER_DEGREE (WK_PI / 180.0)

static inline double wk_clamp(double value, double min, double max)
{
    if (value < min) {
        return min;
    }
    return value > max ? max : value;
}

static inline bool wk_in_range(double value, wk_range range)
{
    return value >= range.min && value <= range.max;
}

static inline wk_vec3 wk_vec(double x, double y, double z)
{
    wk_vec3 vector = {x, y, z};
    return vector;
}

static inline wk_vec3 wk_add(wk_vec3 a, wk_vec3 b)
{
    return wk_vec(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline wk_vec3 wk_sub(wk_vec3 a, wk_vec3 b)
{
    return wk_vec(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline wk_vec3 wk_scale(wk_vec3 vector, double factor)
{
    return wk_vec(vector.x * factor, vector.y * factor, vector.z * factor);
}

static inline wk_vec3 wk_flatten(wk_vec3 vector)
{
    return wk_vec(vector.x, 0, vector.z);
}

static inline double wk_dot(wk_vec3 a, wk_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double wk_length(wk_vec3 vector)
{
    return sqrt(wk_dot(vector, vector));
}

static inline double wk_distance(wk_vec3 a, wk_vec3 b)
{
    return wk_length(wk_sub(a, b));
}

/* A vector too short to have a direction gives zero. */
static inline wk_vec3 wk_normalize(wk_vec3 vector)
{
    double length = wk_length(vector);
    return length > 1e-9 ? wk_scale(vector, 1 / length) : wk_vec(0, 0, 0);
}

/* The level unit vector that a body with this yaw faces. */
static inline wk_vec3 wk_heading(double yaw)
{
    double radians = yaw * WK_RADIANS_PER_DEGREE;
    return wk_vec(-sin(radians), 0, -cos(radians));
}

static inline double wk_yaw_of(wk_vec3 direction)
{
    return atan2(-direction.x, -direction.z) / WK_RADIANS_PER_DEGREE;
}

/* The same angle, from -180 to 180. */
static inline double wk_wrap_angle(double angle)
{
    return angle >= -180 && angle <= 180 ? angle : remainder(angle, 360);
}

/* A SplitMix64 stream. Every entity has one: see wk_random_of. */
typedef struct wk_random {
    uint64_t state;
} wk_random;

static inline uint64_t wk_random_bits(wk_random *random)
{
    random->state += 0x9E3779B97F4A7C15U;
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

/* From 0, up to but not including 1. */
static inline double wk_random_unit(wk_random *random)
{
    return (double)(wk_random_bits(random) >> 11) / 9007199254740992.0;
}

static inline double wk_random_between(wk_random *random, double min, double max)
{
    return min + (max - min) * wk_random_unit(random);
}

static inline double wk_random_in(wk_random *random, wk_range range)
{
    return wk_random_between(random, range.min, range.max);
}

/* From 0 to count - 1. */
static inline uint32_t wk_random_index(wk_random *random, uint32_t count)
{
    return (uint32_t)(((wk_random_bits(random) >> 32) * count) >> 32);
}

#endif
