#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/pack/programs.h"

/// What Iris reads from a stage's preprocessed text instead of leaving it to the driver.
namespace shaderpack {

/// A `const` line with a name that Iris knows, in code or in a block comment.
struct ConstDirective {
    std::string name;  ///< With an older buffer name replaced: "colortex4Format" for "gaux1Format".
    /// One number, 0 or 1 for a boolean, or a vector's components. Empty for a format.
    std::vector<double> numbers;
    const TextureFormat* format = nullptr;
    Location location;
};

/// A `DRAWBUFFERS` or `RENDERTARGETS` comment.
struct RenderTargets {
    std::vector<int> buffers;
    Place place;
};

struct StageDirectives {
    std::vector<ConstDirective> constants;  ///< The usable ones, in order.
    std::optional<RenderTargets> targets;
};

/// Reads a fragment or compute stage. What stops the load is an error; what Iris drops is a
/// warning.
StageDirectives read_directives(const Preprocessed& stage, const Program& program, const Pack& pack,
                                const Settings& settings, Diagnostics& diagnostics);

/// The buffers that a program draws to, by its comment or by default.
std::vector<int> render_targets(const Program& program, const StageDirectives& directives);

/// Directives by name, where the last one added wins. It points into the stages.
class Directives {
public:
    Directives() = default;
    explicit Directives(const StageDirectives& stage) { add(stage); }
    explicit Directives(StageDirectives&&) = delete;

    void add(const StageDirectives& stage);

    const ConstDirective* find(std::string_view name) const;
    const ConstDirective* find_last(std::initializer_list<std::string_view> names) const;
    double number(std::string_view name, double otherwise) const;
    bool flag(std::string_view name, bool otherwise) const {
        return number(name, otherwise ? 1 : 0) != 0;
    }
    /// The last of several names for one setting; false if there is none.
    bool last_flag(std::initializer_list<std::string_view> names) const;
    /// Of a buffer such as "colortex3" or "shadowcolor0"; RGBA8 by default.
    const TextureFormat& format(std::string_view buffer) const;

private:
    std::vector<const ConstDirective*> in_order_;
};

/// The programs whose fragment stages give the pack-wide directives, in the order to add them.
std::vector<const Program*> directive_order(const ProgramSet& set);

}  // namespace shaderpack
