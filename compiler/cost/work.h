#pragma once

#include <array>
#include <cstdint>
#include <string_view>

/// The one model of what a GPU's work costs. `cost` predicts the amounts and `profile` counts them.
namespace shaderpack {

enum class Effort : std::uint8_t {
    Arithmetic,  ///< On one component. A multiply that feeds an add goes with it.
    Slow,        ///< A reciprocal, root, power of two, logarithm, sine or rounding.
    Branch,
    Fetch,
    ScatteredFetch,  ///< On top of that, for one whose place comes from another, and so is seldom
                     ///< near the last.
    LayeredFetch,    ///< And for one that blends two mipmaps, or two layers of a volume.
    FetchedByte,
    Access,  ///< To an array or a storage buffer, at an index that is not known beforehand.
    Store,   ///< To an image or a storage buffer.
    Varying,
    WrittenByte,
    Fragment,
    Vertex,
    Draw,
};

struct EffortInfo {
    std::string_view name;
    double picoseconds;
};

/// In the order of `Effort`. docs/cost.md says which GPU these are of, and how they were fitted.
inline constexpr std::array<EffortInfo, 14> effort_table = {{
    {"arithmetic", 0.62},
    {"slow", 3.1},
    {"branches", 7.9},
    {"fetches", 9.5},
    {"scattered_fetches", 19},
    {"layered_fetches", 25},
    {"fetched_bytes", 0.16},
    {"accesses", 2.8},
    {"stores", 80},
    {"varyings", 0.4},
    {"written_bytes", 5},
    {"fragments", 47},
    {"vertices", 1500},
    {"draws", 8.3e6},
}};

struct Work {
    std::array<double, effort_table.size()> amounts{};

    Work() = default;
    Work(Effort effort, double amount) { amounts[static_cast<std::size_t>(effort)] = amount; }

    double operator[](Effort effort) const { return amounts[static_cast<std::size_t>(effort)]; }
    Work& operator+=(const Work& other) {
        for (std::size_t i = 0; i < amounts.size(); ++i) amounts[i] += other.amounts[i];
        return *this;
    }
    friend Work operator+(Work a, const Work& b) { return a += b; }
    friend Work operator*(Work work, double times) {
        for (double& amount : work.amounts) amount *= times;
        return work;
    }
    bool operator==(const Work&) const = default;

    /// On the reference GPU.
    double milliseconds() const {
        double sum = 0;
        for (std::size_t i = 0; i < amounts.size(); ++i)
            sum += amounts[i] * effort_table[i].picoseconds;
        return sum * 1e-9;
    }
};

}  // namespace shaderpack
