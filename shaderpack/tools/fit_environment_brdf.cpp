// Fits the polynomial that shaders/lib/surface/environment_brdf.glsl evaluates, prints its
// coefficients as GLSL, and fails if it is too far from the integral on points it was not fitted
// to.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <vector>

#include <fmt/core.h>

#include "shaderpack/tools/reference_optics.h"

namespace shaderpack {
namespace {

constexpr std::size_t powers = 5;
constexpr std::size_t term_count = powers * powers;
constexpr double min_cosine = 0.05;
constexpr double tolerance = 0.02;

using Terms = std::array<double, term_count>;

struct Sample {
    Terms terms;
    SplitSum integral;
};

/// Every product of powers of two variables, chosen to spread out what happens at grazing angles.
Terms terms_at(double cosine, double roughness) {
    const double alpha = roughness * roughness;
    const double view = std::sqrt(cosine);
    const double masking = alpha / (alpha + 2.0 * cosine);
    Terms terms{};
    for (std::size_t i = 0; i < term_count; ++i) {
        terms[i] = std::pow(view, i % powers) * std::pow(masking, i / powers);
    }
    return terms;
}

/// A grid over the fitted range. `inset` moves it off the range's edges, in cells.
std::vector<Sample> sample_grid(int cosines, int roughnesses, double inset) {
    const auto spread = [inset](int index, int count, double low) {
        return std::lerp(low, 1.0, (index + inset) / (count - 1 + 2 * inset));
    };
    std::vector<Sample> samples;
    for (int i = 0; i < cosines; ++i) {
        for (int j = 0; j < roughnesses; ++j) {
            const double cosine = std::pow(spread(i, cosines, std::sqrt(min_cosine)), 2);
            const double roughness = spread(j, roughnesses, min_roughness);
            samples.push_back({terms_at(cosine, roughness), integrate_ggx(cosine, roughness)});
        }
    }
    return samples;
}

double error_of(const Terms& fit, const Sample& sample, double SplitSum::*part) {
    return std::abs(std::inner_product(fit.begin(), fit.end(), sample.terms.begin(), 0.0) -
                    sample.integral.*part);
}

/// Weighted least squares, by Gauss-Jordan elimination of the normal equations.
Terms least_squares(const std::vector<Sample>& samples, const std::vector<double>& weights,
                    double SplitSum::*part) {
    std::array<std::array<double, term_count + 1>, term_count> rows{};
    for (std::size_t s = 0; s < samples.size(); ++s) {
        for (std::size_t i = 0; i < term_count; ++i) {
            const double weighted = weights[s] * samples[s].terms[i];
            for (std::size_t j = 0; j < term_count; ++j)
                rows[i][j] += weighted * samples[s].terms[j];
            rows[i][term_count] += weighted * (samples[s].integral.*part);
        }
    }
    for (std::size_t pivot = 0; pivot < term_count; ++pivot) {
        for (std::size_t i = 0; i < term_count; ++i) {
            if (i == pivot) continue;
            const double factor = rows[i][pivot] / rows[pivot][pivot];
            for (std::size_t j = pivot; j <= term_count; ++j) rows[i][j] -= factor * rows[pivot][j];
        }
    }
    Terms fit{};
    for (std::size_t i = 0; i < term_count; ++i) fit[i] = rows[i][term_count] / rows[i][i];
    return fit;
}

/// Lawson's algorithm: reweighting by the error turns least squares into least worst error.
Terms minimax(const std::vector<Sample>& samples, double SplitSum::*part) {
    constexpr int rounds = 40;
    std::vector<double> weights(samples.size(), 1.0);
    Terms fit{};
    for (int round = 0; round < rounds; ++round) {
        fit = least_squares(samples, weights, part);
        for (std::size_t s = 0; s < samples.size(); ++s) {
            weights[s] *= 0.5 + error_of(fit, samples[s], part) / tolerance;
        }
    }
    return fit;
}

int run() {
    const std::vector<Sample> fitted = sample_grid(32, 32, 0.0);
    const Terms total = minimax(fitted, &SplitSum::total);
    const Terms grazing = minimax(fitted, &SplitSum::grazing);
    for (std::size_t i = 0; i < term_count; ++i) {
        fmt::print("    vec2({:10.5f}, {:10.5f}){}\n", total[i], grazing[i],
                   i + 1 < term_count ? "," : "");
    }

    const std::vector<Sample> held_out = sample_grid(23, 21, 0.1);
    double worst = 0.0;
    for (const Sample& sample : held_out) {
        worst = std::max({worst, error_of(total, sample, &SplitSum::total),
                          error_of(grazing, sample, &SplitSum::grazing)});
    }
    fmt::print("// Worst error on {} held-out points: {:.4f}\n", held_out.size(), worst);
    return worst < tolerance ? 0 : 1;
}

}  // namespace
}  // namespace shaderpack

int main() {
    return shaderpack::run();
}
