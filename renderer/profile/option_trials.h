#pragma once

#include "renderer/profile/meter.h"

namespace shaderpack {

/// Loads a pack under many settings that differ a little from one, and compiles only the programs
/// that are drawn and whose live code differs.
class TrialLoader {
public:
    /// The meter must have drawn the pack under its usual settings.
    TrialLoader(Meter& meter, std::shared_ptr<OpenPack> pack);
    ~TrialLoader();
    TrialLoader(const TrialLoader&) = delete;
    TrialLoader& operator=(const TrialLoader&) = delete;

    /// Whether each can change anything that is drawn.
    std::vector<bool> find_effects(std::span<const Settings> trials);

    /// Compiles side by side for some of them, which `load` then takes.
    void prepare(std::span<const Settings> trials);
    /// Throws `LoadError`.
    void load(const Settings& settings);

private:
    using Use = std::pair<std::string, std::uint32_t>;  ///< A program's file, and a patch.

    struct Usual {
        Hash live_code;
        std::shared_ptr<const GlProgram> gl;
        bool is_drawn;
    };

    /// How some settings differ.
    struct Change {
        Hash arrangement = 0;       ///< Of all that the loader reads besides code.
        bool has_new_code = false;  ///< In a program that was drawn.
        std::vector<std::vector<StageTree>> new_programs;
        std::map<Hash, std::shared_ptr<const GlProgram>> substitutes;
    };

    Change change_of(const Settings& settings, Frontend& frontend) const;

    Meter& meter_;
    std::shared_ptr<OpenPack> pack_;
    std::string folder_;

    std::map<Use, Usual> usual_;
    std::vector<Symbol> id_map_options_;
    Hash usual_arrangement_ = 0;
    std::vector<Frontend> frontends_;
};

}  // namespace shaderpack
