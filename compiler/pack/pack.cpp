#include "compiler/pack/pack.h"

#include "compiler/pack/presets.h"
#include "compiler/pack/voxy.h"
#include "compiler/preprocess/macro_definition.h"
#include "compiler/preprocess/preprocessor.h"
#include "compiler/source/failure.h"
#include "compiler/source/parallel.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

constexpr const char* default_vertex_text = R"(#version 120
varying vec4 irs_Color;
varying vec4 irs_texCoords[3];
void main() {
    irs_Color = gl_Color;
    irs_texCoords[0] = gl_TextureMatrix[0] * gl_MultiTexCoord0;
    irs_texCoords[1] = irs_texCoords[2] = gl_TextureMatrix[1] * gl_MultiTexCoord1;
    gl_Position = ftransform();
}
)";

constexpr std::size_t files_worth_a_thread = 64;

constexpr std::string_view color_spaces[] = {"SRGB", "DCI_P3", "DISPLAY_P3", "REC2020",
                                             "ADOBE_RGB"};

void define(Predefined& macros, std::string_view name, std::string_view body) {
    macros.define(make_macro(Symbol::intern(name), body));
}

/// `empty_body` stands for the body of macros that have none, and is itself empty for GLSL.
Predefined standard_predefined(const Environment& environment, std::string_view empty_body) {
    Predefined macros;
    for (const auto& [name, body] : standard_macros(environment, empty_body.empty())) {
        define(macros, name, body.empty() ? empty_body : body);
    }
    return macros;
}

void define_features(Predefined& macros, const std::vector<std::string>& features,
                     std::string_view body) {
    for (const std::string& feature : features) define(macros, "IRIS_FEATURE_" + feature, body);
}

void define_options(Predefined& macros, const Options& options) {
    for (const Option& option : options.all()) {
        if (option.is_boolean && macros.find(option.name) != nullptr) continue;
        Macro macro = make_macro(option.name, option.is_boolean ? "1" : option.default_value);
        macro.option = !option.is_boolean               ? Macro::Option::Value
                       : option.default_value == "true" ? Macro::Option::SwitchOn
                                                        : Macro::Option::SwitchOff;
        macros.define(std::move(macro));
    }
}

/// Iris takes any letter case. One misspelling turns its feature on, but is otherwise unknown.
std::string feature_named(std::string_view written) {
    std::string name = to_upper(written);
    return name == "TESSELATION_SHADERS" ? "TESSELLATION_SHADERS" : name;
}

}  // namespace

Pack::Pack(PackFiles pack_files, Environment installation, unsigned most_threads)
    : files(with_preset_files(std::move(pack_files))),
      environment(std::move(installation)),
      threads(std::min<std::size_t>(thread_count(most_threads),
                                    files.entries().size() / files_worth_a_thread + 1)),
      project(read_project(files)) {
    for (const std::string name : {"shaders", "dimension", "block", "item", "entity"}) {
        const std::string path = fmt::format("shaders/{}.properties", name);
        if (!files.has(path)) continue;
        PropertiesFile& file = properties_files_[name + ".properties"];
        file.source = &sources.add(path, files.read_text(path), Encoding::Latin1);
        file.is_id_map = name != "shaders" && name != "dimension";
    }
    // Which files hold options depends on the dimensions, and the properties see the options.
    load_dimensions();
    load_sources();
    if (const LexedFile* file = properties_file("shaders.properties")) {
        raw_properties = parse_properties(*file->source);
        report_bad_escape(raw_properties, sources, diagnostics);
    }
    load_features();
    define_macros();
    profiles = read_profiles(raw_properties, options, sources, diagnostics);
    add_presets(profiles, raw_properties, project, files, options, sources, diagnostics);
}

void Pack::load_dimensions() {
    Properties properties;
    const LexedFile* file = properties_file("dimension.properties");
    if (file != nullptr && environment.target.can(Capability::DimensionMap)) {
        const std::shared_ptr<const Predefined> macros =
            std::make_shared<Predefined>(standard_predefined(environment, ""));
        properties = parse_properties(
            properties_text(Preprocessor().run({*file, macros}), sources, diagnostics));
        report_bad_escape(properties, sources, diagnostics);
    }
    dimensions = map_dimensions(properties, files);
}

void Pack::load_sources() {
    std::vector<std::string> roots;
    for (const std::string& folder : dimensions.folders) {
        for (std::string& path : program_files(files, folder, environment.has(Mod::Colorwheel)))
            roots.push_back(std::move(path));
    }
    const LexedFile* mapping = properties_file("dimension.properties");
    if (roots.empty() && mapping != nullptr) {
        const bool is_read = environment.target.can(Capability::DimensionMap);
        diagnostics.push_back(error(
            Rule::MissingFolder, {mapping->source->path()},
            is_read ? "this file sends no dimension to a folder with programs, so Iris loads none"
                    : "OptiFine does not read this file, and finds no programs without it",
            is_read ? "name each folder, as in `dimension.world0 = *`"
                    : "for OptiFine, name the folders `world0`, `world-1` and `world1`"));
    } else if (roots.empty()) {
        throw Failure(
            "{} is not a shader pack: its `shaders` folder has no program, such as final.fsh",
            files.origin.string());
    }
    for (const std::string& folder : dimensions.folders) {
        if (!environment.has(Mod::Voxy)) break;
        for (std::string& path : voxy_files(files, folder)) roots.push_back(std::move(path));
    }
    graph.load(roots, files, environment.loader(), sources, diagnostics, threads);
    options = Options(graph, threads);
    graph.lex(threads);

    default_vertex_stage.source =
        &sources.add("(the default vertex stage)", default_vertex_text, Encoding::Utf8);
    default_vertex_stage.lexed = lex_glsl(*default_vertex_stage.source);
}

void Pack::load_features() {
    const std::vector<std::string> usable = environment.features();
    if (const Property* list = raw_properties.find("iris.features.optional")) {
        for (const std::string_view written : split_words(list->value.text())) {
            features_.push_back(feature_named(written));
            if (contains(usable, to_upper(written))) optional_features_.emplace_back(written);
        }
    }
    const Property* list = raw_properties.find("iris.features.required");
    if (list == nullptr) return;
    if (list->value.text().empty() || contains(trim(list->value.text()), '\t')) {
        diagnostics.push_back(
            error(Rule::MissingFeature, list->key.place(sources),
                  list->value.text().empty()
                      ? "Iris takes an empty list for a feature that it lacks"
                      : "Iris takes names with a tab between them for one feature that it lacks",
                  "put spaces between the names, or remove the entry if there are none"));
    }
    std::vector<std::string> lacking;
    for (const std::string_view written : split_words(list->value.text())) {
        features_.push_back(feature_named(written));
        const std::string name = to_upper(written);
        if (contains(usable, name)) continue;
        if (contains(feature_names(), name)) {
            lacking.emplace_back(written);
        } else {
            diagnostics.push_back(
                error(Rule::MissingFeature, list->value.place_of(written, sources),
                      Message("the pack requires `{}`, which is not a feature of Iris", written),
                      Suggestion(name).among(usable).question()));
        }
    }
    if (lacking.empty()) return;
    // With no length, the lines for several targets stay apart.
    Place place = list->value.place(sources);
    place.length = 0;
    unsupported = error(Rule::MissingFeature, place,
                        Message("unsupported on {}: the pack requires {}", environment.target.name,
                                plain_names(lacking)));
    diagnostics.push_back(*unsupported);
}

void Pack::define_macros() {
    Predefined glsl = standard_predefined(environment, "");
    define_features(glsl, optional_features_, "");
    glsl_macros = std::make_shared<Predefined>(glsl);
    for (std::size_t i = 0; i < std::size(color_spaces); ++i) {
        define(glsl, fmt::format("COLOR_SPACE_{}", color_spaces[i]), std::to_string(i));
    }
    color_correcting_glsl_macros = std::make_shared<Predefined>(std::move(glsl));

    Predefined properties = standard_predefined(environment, "1");
    define_options(properties, options);
    Predefined id_maps = properties;
    define_features(properties, environment.features(), "1");
    define_features(id_maps, optional_features_, "1");
    properties_macros = std::make_shared<Predefined>(std::move(properties));
    id_map_macros = std::make_shared<Predefined>(std::move(id_maps));
}

const Profile& Pack::profile(std::string_view name) const {
    std::vector<std::string> names;
    for (const Profile& each : profiles) {
        if (each.name == name) return each;
        names.push_back(each.name);
    }
    throw Failure(
        "there is no profile `{}`; {}", name,
        names.empty() ? "the pack has none" : "the pack has " + list_in_words(names, names.size()));
}

const ReadNames& Pack::read_names() const {
    std::call_once(has_read_names_, [&] { read_names_.emplace(*this); });
    return *read_names_;
}

bool Pack::declares_feature(std::string_view name) const {
    return contains(features_, name);
}

const LexedFile* Pack::properties_file(std::string_view name) const {
    const auto found = properties_files_.find(name);
    if (found == properties_files_.end()) return nullptr;
    const PropertiesFile& file = found->second;
    const std::lock_guard lock(file.mutex);
    if (!file.lexed)
        file.lexed =
            lex_properties(*file.source, file.is_id_map ? &id_map_macros->names() : nullptr);
    return file.lexed.get();
}

}  // namespace shaderpack
