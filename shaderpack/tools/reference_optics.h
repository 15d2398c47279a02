// Snell's optics in double precision, written from the textbook forms rather than from the
// rearranged ones in the shaders, so that the two can check each other.

#pragma once

#include <cmath>
#include <numbers>

namespace shaderpack {

inline constexpr double min_roughness = 0.045;

/// Smith's auxiliary function for GGX (Heitz 2014, equation 72).
inline double smith_lambda(double cosine, double alpha) {
    const double tangent_squared = 1.0 / (cosine * cosine) - 1.0;
    return (std::sqrt(1.0 + alpha * alpha * tangent_squared) - 1.0) / 2.0;
}

/// Height-correlated masking and shadowing (Heitz 2014, equation 99).
inline double smith_masking(double view_cosine, double light_cosine, double alpha) {
    return 1.0 / (1.0 + smith_lambda(view_cosine, alpha) + smith_lambda(light_cosine, alpha));
}

/// Trowbridge and Reitz's distribution, by the microfacet's cosine to the normal (Walter et al.
/// 2007, equation 33).
inline double ggx_distribution(double cosine, double alpha) {
    const double tangent_squared = 1.0 / (cosine * cosine) - 1.0;
    return alpha * alpha /
           (std::numbers::pi * std::pow(cosine, 4) * std::pow(alpha * alpha + tangent_squared, 2));
}

inline double schlick(double f0, double cosine) {
    return f0 + (1.0 - f0) * std::pow(1.0 - cosine, 5);
}

/// Fresnel's sine and tangent laws, averaged. `angle` is in radians and not zero; `eta` is the far
/// side's index over the near side's.
inline double fresnel(double angle, double eta) {
    if (std::sin(angle) >= eta) return 1.0;
    const double refracted = std::asin(std::sin(angle) / eta);
    return (std::pow(std::sin(angle - refracted) / std::sin(angle + refracted), 2) +
            std::pow(std::tan(angle - refracted) / std::tan(angle + refracted), 2)) /
           2.0;
}

/// The share of a uniform environment that a GGX surface reflects is
/// `f0 * (total - grazing) + grazing` (Karis 2013).
struct SplitSum {
    double total = 0.0;
    double grazing = 0.0;
};

/// Integrates over half vectors, on a grid that follows the GGX distribution.
inline SplitSum integrate_ggx(double view_cosine, double roughness) {
    constexpr int rings = 512;
    constexpr int spokes = 64;
    const double alpha = roughness * roughness;
    const double view_sine = std::sqrt(1.0 - view_cosine * view_cosine);
    SplitSum sum;
    for (int ring = 0; ring < rings; ++ring) {
        // The rings crowd into the distribution's long tail, which matters at grazing angles.
        const double tail = (ring + 0.5) / rings;
        const double quantile = 1.0 - tail * tail * tail;
        const double cell = 3.0 * tail * tail / (rings * spokes);
        const double tilt = std::atan(alpha * std::sqrt(quantile / (1.0 - quantile)));
        const double half_cosine = std::cos(tilt);
        for (int spoke = 0; spoke < spokes; ++spoke) {
            const double azimuth = std::numbers::pi * (spoke + 0.5) / spokes;
            const double view_half =
                view_sine * std::sin(tilt) * std::cos(azimuth) + view_cosine * half_cosine;
            const double light_cosine = 2.0 * view_half * half_cosine - view_cosine;
            if (light_cosine <= 0.0) continue;
            const double weight = cell * smith_masking(view_cosine, light_cosine, alpha) *
                                  view_half / (view_cosine * half_cosine);
            sum.total += weight;
            sum.grazing += weight * std::pow(1.0 - view_half, 5);
        }
    }
    return sum;
}

}  // namespace shaderpack
