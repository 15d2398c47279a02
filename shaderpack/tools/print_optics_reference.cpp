// Prints tests/include/optics_reference.glsl: the values that the shaders' optics must reproduce.

#include <cmath>
#include <string>
#include <vector>

#include <fmt/ranges.h>

#include "shaderpack/tools/reference_optics.h"

namespace shaderpack {
namespace {

using Rows = std::vector<std::string>;

std::string row(double x, double y, double z, double w) {
    return fmt::format("vec4({:.6e}, {:.6e}, {:.6e}, {:.6e})", x, y, z, w);
}

void print_table(const char* name, const char* columns, const Rows& rows) {
    fmt::print("\n// {}\nconst vec4 {}[] = vec4[](\n    {}\n);\n", columns, name,
               fmt::join(rows, ",\n    "));
}

/// The view and the light lie in one plane, on opposite sides of the normal.
void print_lobes() {
    constexpr double f0 = 0.04;
    constexpr double view = 0.7;
    Rows rows;
    for (const double roughness : {min_roughness, 0.2, 0.5, 1.0}) {
        for (const double light : {0.0, 0.65, view, 1.5}) {
            const double alpha = roughness * roughness;
            const double reflected = schlick(f0, std::cos((view + light) / 2.0));
            const double specular = ggx_distribution(std::cos((view - light) / 2.0), alpha) *
                                    smith_masking(std::cos(view), std::cos(light), alpha) *
                                    reflected / (4.0 * std::cos(view) * std::cos(light));
            rows.push_back(row(roughness, light, specular, (1.0 - reflected) / std::numbers::pi));
        }
    }
    fmt::print("\nconst float LOBE_F0 = {};\nconst float LOBE_VIEW_ANGLE = {};\n", f0, view);
    print_table("LOBES", "Roughness, the light's angle, the specular BRDF, white's diffuse BRDF",
                rows);
}

void print_fresnel() {
    constexpr double water = 1.333;
    Rows rows;
    for (const double angle : {0.1, 0.5, 0.8, 0.84, 0.86, 1.2, 1.5}) {
        rows.push_back(row(angle, fresnel(angle, water), fresnel(angle, 1.0 / water), 0.0));
    }
    print_table("WATER_FRESNEL", "The angle, and the reflectance from above and from below", rows);
}

void print_split_sums() {
    Rows rows;
    for (const double cosine : {0.06, 0.15, 0.4, 0.7, 0.99}) {
        for (const double roughness : {0.05, 0.2, 0.4, 0.7, 0.98}) {
            const SplitSum sum = integrate_ggx(cosine, roughness);
            rows.push_back(row(cosine, roughness, sum.total, sum.grazing));
        }
    }
    print_table("SPLIT_SUMS", "NoV, roughness, and the reflectance at f0 = 1 and at f0 = 0", rows);
}

}  // namespace
}  // namespace shaderpack

int main() {
    fmt::print("// Printed by tools/print_optics_reference.cpp, from double precision.\n");
    shaderpack::print_lobes();
    shaderpack::print_fresnel();
    shaderpack::print_split_sums();
}
