#include "compiler/pack/directives.h"

#include <algorithm>

#include <fmt/core.h>
#include <tsl/robin_map.h>

#include "compiler/preprocess/origin.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

struct Known {
    std::string name;       ///< The current one.
    std::string_view type;  ///< "format" is declared as `int`.
};

const tsl::robin_map<Symbol, Known>& known_directives() {
    static const auto table = [] {
        tsl::robin_map<Symbol, Known> known;
        const auto add = [&](std::string_view type, std::string_view names) {
            for (const auto name : split_words(names))
                known[Symbol::intern(name)] = {std::string(name), type};
        };
        add("int", "shadowMapResolution noiseTextureResolution");
        add("float",
            "shadowDistance shadowNearPlane shadowFarPlane shadowMapFov shadowIntervalSize "
            "voxelDistance "
            "shadowDistanceRenderMul entityShadowDistanceMul sunPathRotation ambientOcclusionLevel "
            "wetnessHalflife drynessHalflife eyeBrightnessHalflife centerDepthHalflife");
        add("bool",
            "generateShadowMipmap generateShadowColorMipmap shadowHardwareFiltering "
            "shadowHardwareFiltering0 "
            "shadowHardwareFiltering1 shadowtexMipmap shadowtex0Mipmap shadowtex1Mipmap "
            "shadowtexNearest "
            "shadowtex0Nearest shadowtex1Nearest shadow0MinMagNearest shadow1MinMagNearest");
        add("ivec3", "workGroups");
        add("vec2", "workGroupsRender");
        const auto add_buffer = [&](std::string_view written, const std::string& buffer) {
            constexpr std::pair<std::string_view, std::string_view> suffixes[] = {
                {"Format", "format"},
                {"Clear", "bool"},
                {"ClearColor", "vec4"},
                {"MipmapEnabled", "bool"}};
            for (const auto& [suffix, type] : suffixes) {
                known[Symbol::intern(fmt::format("{}{}", written, suffix))] = {
                    buffer + std::string(suffix), type};
            }
        };
        for (std::size_t i = 0; i < 32; ++i) {
            const std::string color = fmt::format("colortex{}", i);
            add_buffer(color, color);
            if (i >= legacy_buffer_names.size()) continue;
            add_buffer(legacy_buffer_names[i], color);
            add_buffer(fmt::format("shadowcolor{}", i), fmt::format("shadowcolor{}", i));
            add("bool", fmt::format("shadowcolor{0}Mipmap shadowColor{0}Mipmap "
                                    "shadowcolor{0}Nearest shadowColor{0}Nearest "
                                    "shadowColor{0}MinMagNearest",
                                    i));
        }
        return known;
    }();
    return table;
}

/// `const <type> <name> = <value>;` on one line.
struct ConstLine {
    std::string_view type;
    Symbol name;
    std::string value;
    Location location;
};

class DirectiveReader {
public:
    DirectiveReader(const Program& program, const Pack& pack, const Settings& settings,
                    Diagnostics& diagnostics)
        : program_(program),
          pack_(pack),
          settings_(settings),
          sources_(pack.sources),
          diagnostics_(diagnostics) {}

    StageDirectives read(const Preprocessed& stage) {
        const std::span<const Token> tokens = stage.tokens;
        auto comment = stage.comments.begin();
        for (std::size_t at = 0; at <= tokens.size(); ++at) {
            for (; comment != stage.comments.end() && comment->next_token == at; ++comment)
                read_comment(*comment);
            const std::size_t stop =
                comment != stage.comments.end() ? comment->next_token : tokens.size();
            while (at + 1 < stop && tokens[at].symbol != "const"_k) ++at;
            if (at < tokens.size() && tokens[at].symbol == "const"_k && tokens[at].starts_line)
                read_code(tokens.subspan(at));
        }
        read_targets();
        return std::move(result_);
    }

private:
    /// The last mention of one of the two keywords. Iris looks at no other.
    struct Mention {
        const SourceFile* file = nullptr;
        std::string_view list;
        bool well_formed = false;
        std::size_t order = 0;
    };

    void read_code(std::span<const Token> line) {
        if (line.size() < 6 || line[3].symbol != "="_k || !is_directive_name(line[2].symbol))
            return;
        std::string value;
        for (const Token& token : line.subspan(4)) {
            if (token.starts_line) return;
            if (token.symbol == ";"_k)
                return accept({line[1].symbol.text(), line[2].symbol, value, line[2].location});
            if (token.space_before && !value.empty()) value += ' ';
            value += token.symbol.text();
        }
    }

    void read_comment(const KeptStep& comment) {
        const SourceFile& file = *comment.file->source;
        const std::string_view text = comment_text(comment);
        note_mention(file, text, "DRAWBUFFERS:", draw_buffers_);
        note_mention(file, text, "RENDERTARGETS:", render_targets_);
        for (std::size_t start = 0; start < text.size();) {
            const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
            read_comment_line(file, trim(text.substr(start, end - start)));
            start = end + 1;
        }
    }

    void read_comment_line(const SourceFile& file, std::string_view line) {
        const std::size_t equals = line.find('=');
        const std::size_t end = line.find(';', equals);
        if (!line.starts_with("const") || end == std::string_view::npos) return;
        const auto words = split_words(line.substr(0, equals));
        if (words.size() != 3 || words[0] != "const" ||
            !is_directive_name(Symbol::intern(words[2])))
            return;
        std::string_view value = trim(line.substr(equals + 1, end - equals - 1));
        const Location location = file.location_of(words[2]);
        const Option* option = pack_.options.find(words[2]);
        if (option != nullptr && contains(option->declarations, location))
            value = value_of(*option, settings_);
        accept({words[1], Symbol::intern(words[2]), std::string(value), location});
    }

    void note_mention(const SourceFile& file, std::string_view text, std::string_view keyword,
                      Mention& mention) {
        const std::size_t at = text.rfind(keyword);
        if (at == std::string_view::npos) return;
        const std::string_view after = text.substr(at + keyword.size());
        mention = {&file, trim(after.substr(0, after.find("*/"))),
                   trim(text.substr(0, at)).ends_with("/*") && has_text(after, "*/"), ++mentions_};
    }

    void accept(const ConstLine& line) {
        const Known& known = known_directives().at(line.name);
        if (program_.is_compute() != known.name.starts_with("workGroups")) return;
        const std::string_view type = known.type == "format" ? "int" : known.type;
        if (line.type != type) return ignore(line, fmt::format("it is not declared as `{}`", type));

        ConstDirective directive{.name = known.name, .location = line.location};
        if (known.type == "format") {
            directive.format = find_named(texture_formats(), to_upper(line.value));
            if (directive.format == nullptr)
                return ignore(line, fmt::format("`{}` is not a texture format", line.value));
        } else if (!read_numbers(line, directive.numbers)) {
            return;
        }
        result_.constants.push_back(std::move(directive));
    }

    bool read_numbers(const ConstLine& line, std::vector<double>& numbers) {
        std::vector<std::string_view> parts = {line.value};
        const std::size_t wanted = is_digit(line.type.back()) ? line.type.back() - '0' : 1;
        const bool long_enough = line.value.size() >= line.type.size();
        if (wanted > 1) {
            // Iris takes the constructor's name and brackets for granted.
            const std::string_view call =
                trim(std::string_view(line.value).substr(long_enough ? line.type.size() : 0));
            parts = split(call.size() < 2 ? "" : call.substr(1, call.size() - 2), ',');
        }
        for (const std::string_view part : parts) {
            const std::optional<double> number = read_literal(line.type, trim(part));
            if (!number) {
                ignore(line, fmt::format("`{}` is not a plain literal",
                                         wanted > 1 ? line.value : trim(part)));
                return false;
            }
            numbers.push_back(*number);
        }
        if (numbers.size() >= wanted) return true;
        diagnostics_.push_back(
            error("invalid-directive", place_of(line),
                  fmt::format("`{}` must spell out all {} components", line.name.text(), wanted),
                  "Iris reads this line as text, and fails to load the pack if one is missing"));
        return false;
    }

    static std::optional<double> read_literal(std::string_view type, std::string_view text) {
        if (type == "bool")
            return text == "true" ? 1 : text == "false" ? std::optional(0.0) : std::nullopt;
        return type.starts_with('i') && !parse_integer(text) ? std::nullopt : parse_number(text);
    }

    Place place_of(const ConstLine& line) const {
        return sources_.place(line.location, line.name.text().size());
    }

    void ignore(const ConstLine& line, const std::string& reason) {
        diagnostics_.push_back(
            warning("ignored-directive", place_of(line),
                    fmt::format("Iris ignores `{}` here, because {}", line.name.text(), reason)));
    }

    void read_targets() {
        const bool is_list =
            render_targets_.well_formed &&
            (!draw_buffers_.well_formed || render_targets_.order > draw_buffers_.order);
        const Mention& mention = is_list ? render_targets_ : draw_buffers_;
        if (!mention.well_formed || program_.is_compute()) return;
        std::vector<std::string_view> parts;
        if (is_list) parts = split(mention.list, ',');
        for (std::size_t i = 0; !is_list && i < mention.list.size(); ++i)
            parts.push_back(mention.list.substr(i, 1));

        RenderTargets targets{{}, mention.file->place_of(mention.list)};
        const int count = pack_.environment.color_buffers();
        // Only a list is read before the program is used, and the shadow pass mends an index that
        // it lacks.
        const bool binds_colortex = !program_.patches.empty() && program_.pass != Pass::Shadow &&
                                    program_.pass != Pass::Final;
        for (const std::string_view part : parts) {
            const auto index = parse_integer(part);
            if (index && *index >= 0 && *index < count) {
                targets.buffers.push_back(static_cast<int>(*index));
            } else if (binds_colortex || (is_list && !index)) {
                diagnostics_.push_back(
                    error("invalid-directive", mention.file->place_of(part),
                          fmt::format("`{}` is not the number of a colour buffer, from 0 to {}",
                                      part, is_list ? count - 1 : 9),
                          is_list ? "write RENDERTARGETS as `0,1,2`, with no spaces"
                                  : "write DRAWBUFFERS as `012`, one digit for each buffer"));
                return;
            }
        }
        result_.targets = std::move(targets);
    }

    const Program& program_;
    const Pack& pack_;
    const Settings& settings_;
    const SourceMap& sources_;
    Diagnostics& diagnostics_;
    StageDirectives result_;
    Mention draw_buffers_;
    Mention render_targets_;
    std::size_t mentions_ = 0;
};

}  // namespace

StageDirectives read_directives(const Preprocessed& stage, const Program& program, const Pack& pack,
                                const Settings& settings, Diagnostics& diagnostics) {
    return DirectiveReader(program, pack, settings, diagnostics).read(stage);
}

bool is_directive_name(Symbol name) {
    return known_directives().contains(name);
}

std::vector<DirectiveName> directive_names() {
    std::vector<DirectiveName> names;
    for (const auto& [written, known] : known_directives())
        names.push_back({written.text(), known.name, known.type == "format" ? "int" : known.type});
    return names;
}

std::vector<int> render_targets(const Program& program, const StageDirectives& directives) {
    if (directives.targets) return directives.targets->buffers;
    const bool is_shadow = program.pass == Pass::Shadow || program.pass == Pass::ShadowComposite;
    return is_shadow ? std::vector{0, 1} : std::vector{0};
}

void Directives::add(const StageDirectives& stage) {
    for (const ConstDirective& directive : stage.constants) by_name_[directive.name] = directive;
}

const ConstDirective* Directives::find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found != by_name_.end() ? &found->second : nullptr;
}

double Directives::number(std::string_view name, double otherwise) const {
    const ConstDirective* directive = find(name);
    return directive != nullptr && !directive->numbers.empty() ? directive->numbers[0] : otherwise;
}

const TextureFormat& Directives::format(std::string_view buffer) const {
    const ConstDirective* directive = find(fmt::format("{}Format", buffer));
    return directive != nullptr ? *directive->format : *find_named(texture_formats(), "RGBA8");
}

std::vector<const Program*> directive_order(const ProgramSet& set) {
    std::vector<const Program*> order;
    const auto add_pass = [&](Pass pass) {
        for (const Program& program : set.programs) {
            if (program.pass == pass && !program.is_compute()) order.push_back(&program);
        }
    };
    for (const Pass pass : {Pass::ShadowComposite, Pass::Begin, Pass::Prepare}) add_pass(pass);
    for (const GeometryProgram& row : geometry_programs()) {
        if (const Program* program = set.find(row.name)) order.push_back(program);
    }
    for (const Pass pass : {Pass::Final, Pass::Deferred, Pass::Composite}) add_pass(pass);
    return order;
}

}  // namespace shaderpack
