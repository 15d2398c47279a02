#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "compiler/pack/dimensions.h"
#include "compiler/pack/environment.h"
#include "compiler/pack/include_graph.h"
#include "compiler/pack/options.h"
#include "compiler/pack/profiles.h"
#include "compiler/pack/project.h"
#include "compiler/pack/read_names.h"

namespace shaderpack {

/// Everything about a pack that is the same under all settings, as one installation loads it.
/// It does not change after construction, so threads may share it.
class Pack {
public:
    /// Faults in the pack go to `diagnostics`; input that cannot be read throws `Failure`.
    /// `most_threads` is 0 for all cores.
    Pack(PackFiles pack_files, Environment installation, unsigned most_threads = 1);
    Pack(const Pack&) = delete;
    Pack& operator=(const Pack&) = delete;

    /// Throws `Failure` if there is no such profile.
    const Profile& profile(std::string_view name) const;

    /// Whether the pack asks for a feature flag, as required or as optional.
    bool declares_feature(std::string_view name) const;

    /// A properties file in `shaders/`, such as "block.properties"; null if the pack has none.
    const LexedFile* properties_file(std::string_view name) const;

    /// Worked out when first asked for.
    const ReadNames& read_names() const;

    PackFiles files;
    Environment environment;
    /// As many as loading and planning it can keep busy, since starting one takes time too.
    unsigned threads;
    Project project;
    SourceMap sources;
    DimensionMap dimensions;
    IncludeGraph graph;
    Options options;
    /// shaders.properties without preprocessing, which is how Iris reads menus, profiles and flags.
    Properties raw_properties;
    std::vector<Profile> profiles;
    Diagnostics diagnostics;
    /// Set, and among `diagnostics`, if the pack requires a feature that the target lacks. Then
    /// nothing else about it matters there.
    std::optional<Diagnostic> unsupported;

    /// For GLSL, without and with the macros of `supportsColorCorrection`.
    std::shared_ptr<const Predefined> glsl_macros;
    std::shared_ptr<const Predefined> color_correcting_glsl_macros;
    /// For shaders.properties and for the ID maps. Both see every option.
    std::shared_ptr<const Predefined> properties_macros;
    std::shared_ptr<const Predefined> id_map_macros;

    /// What Iris uses for a program that has only a fragment stage.
    GraphFile default_vertex_stage;

private:
    /// ID maps can be larger than all of the GLSL, so they are lexed by whichever thread needs
    /// them.
    struct PropertiesFile {
        const SourceFile* source = nullptr;
        bool is_id_map = false;
        mutable std::mutex mutex;
        mutable std::unique_ptr<LexedFile> lexed;
    };

    void load_dimensions();
    void load_sources();
    void load_features();
    void define_macros();

    std::map<std::string, PropertiesFile, std::less<>> properties_files_;
    mutable std::once_flag has_read_names_;
    mutable std::optional<ReadNames> read_names_;
    std::vector<std::string> features_;
    std::vector<std::string> optional_features_;  ///< The usable ones, as the pack spells them.
};

}  // namespace shaderpack
