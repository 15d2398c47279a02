#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "compiler/preprocess/precedence.h"
#include "compiler/source/text.h"
#include "validator/rules/glsl/preprocessor_rules.h"

namespace shaderpack {
namespace {

/// What the loader or a mod defines on some machine, beyond those of the target at hand.
constexpr std::string_view other_macros =
    "IS_IRIS IRIS_VERSION IRIS_TAG_SUPPORT IRIS_HAS_TRANSLUCENCY_SORTING "
    "IRIS_HAS_CONNECTED_TEXTURES MAX_COLOR_BUFFERS MC_MIPMAP_LEVEL IS_MONOCLE "
    "ALLOWS_UNKNOWN_SHADERS "
    "MC_OS_WINDOWS MC_OS_MAC MC_OS_LINUX MC_OS_OTHER MC_OS_UNKNOWN "
    "MC_GL_VENDOR_AMD MC_GL_VENDOR_ATI MC_GL_VENDOR_INTEL MC_GL_VENDOR_MESA MC_GL_VENDOR_NVIDIA "
    "MC_GL_VENDOR_XORG MC_GL_VENDOR_OTHER MC_GL_RENDERER_RADEON MC_GL_RENDERER_GEFORCE "
    "MC_GL_RENDERER_QUADRO MC_GL_RENDERER_INTEL MC_GL_RENDERER_GALLIUM MC_GL_RENDERER_MESA "
    "MC_GL_RENDERER_APPLE MC_GL_RENDERER_OTHER MC_FXAA_LEVEL MC_ANISOTROPIC_FILTERING "
    "MC_OLD_HAND_LIGHT MC_OLD_LIGHTING MC_TEXTURE_FORMAT_LAB_PBR MC_TEXTURE_FORMAT_LAB_PBR_1_3 "
    "DISTANT_HORIZONS DISTANT_HORIZONS_TEXTURES VOXY HAS_COLORWHEEL COLORWHEEL_VERSION __FILE__";

/// A name in a condition that nothing defines.
struct MacroUses {
    std::vector<Location> tests;   ///< Where it is only on or off.
    std::vector<Location> values;  ///< Where it is compared or calculated with.
};

bool is_extension_macro(std::string_view name) {
    return name.starts_with("MC_GL_") &&
           std::any_of(name.begin(), name.end(), [](char c) { return c >= 'a' && c <= 'z'; });
}

/// Whether two names differ as the members of one family do, and not as a slip of the hand makes
/// them.
bool are_siblings(std::string_view a, std::string_view b) {
    const auto without_digits = [](std::string_view name) {
        std::string rest(name);
        std::erase_if(rest, is_digit);
        return rest;
    };
    if (without_digits(a) == without_digits(b)) return true;
    // As RPASS and pass: nobody slips in both the case of every letter and the spelling.
    if ((a == to_lower(a)) != (b == to_lower(b)) && to_lower(a) != to_lower(b)) return true;
    const auto words_of_a = split(a, '_');
    const auto words_of_b = split(b, '_');
    constexpr std::size_t shortest_with_slip = 3;
    if (words_of_a.size() != words_of_b.size())
        return a.size() + 1 < b.size() || b.size() + 1 < a.size();
    const auto [x, y] = std::mismatch(words_of_a.begin(), words_of_a.end(), words_of_b.begin());
    // As LEAFS for LEAVES: a long word that starts and ends rightly.
    const auto is_misremembered = [](std::string_view word, std::string_view right) {
        return std::min(word.size(), right.size()) > 4 && word.substr(0, 3) == right.substr(0, 3) &&
               word.back() == right.back() && std::abs(std::ssize(word) - std::ssize(right)) < 2;
    };
    return x != words_of_a.end() && to_lower(*x) != to_lower(*y) && !is_misremembered(*x, *y) &&
           (std::max(x->size(), y->size()) <= shortest_with_slip ||
            (x->size() == y->size() && x->substr(1) == y->substr(1)) ||
            Suggestion(*x).among(std::array{*y}).best().empty());
}

class MacroCensus {
public:
    explicit MacroCensus(const Pack& pack) : pack_(pack) {
        for (const Symbol name : pack.color_correcting_glsl_macros->names()) known_[name] = true;
        for (const std::string_view name : split_words(other_macros))
            known_[Symbol::intern(name)] = true;
        for (const std::string& name : feature_names())
            known_[Symbol::intern("IRIS_FEATURE_" + name)] = true;
        for (const GraphFile& file : pack.graph.files()) {
            if (!file.lexed) continue;
            for (const Macro& macro : file.lexed->macros) known_[macro.name] = true;
        }
        for (const GraphFile& file : pack.graph.files()) {
            if (file.lexed) find_unknown(*file.lexed);
        }
    }

    void report(Diagnostics& diagnostics) {
        if (!unknown_.empty()) forget_defined_elsewhere();
        for (const auto& [name, uses] : unknown_) {
            if (auto diagnostic = describe(name, uses))
                diagnostics.push_back(std::move(*diagnostic));
        }
    }

private:
    void find_unknown(const LexedFile& file) {
        for (const Step& step : file.steps) {
            if (!step.opens_condition() && step.kind != Step::Kind::Elif) continue;
            const std::span<const Token> tokens = file.tokens_of(step);
            const bool tests_one =
                step.kind == Step::Kind::Ifdef || step.kind == Step::Kind::Ifndef;
            read_condition(tests_one && !tokens.empty() ? tokens.first(1) : tokens);
        }
    }

    void read_condition(std::span<const Token> tokens) {
        const auto is_arithmetic = [&](std::size_t at) {
            if (at >= tokens.size()) return false;
            const Symbol sign = tokens[at].symbol;
            return binary_precedence(sign) != 0 && sign != "&&"_k && sign != "||"_k;
        };
        // After `defined OTHER_LOADER &&`, the names are that loader's.
        bool is_guarded = false;
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            const Symbol name = tokens[at].symbol;
            is_guarded &= name != "||"_k;
            if (is_extension_macro(name.text())) tested_extensions_.insert(name.text());
            if (!name.is_word() || name == "defined"_k || known_.get(name)) continue;
            const bool is_value = !is_guarded && (is_arithmetic(at - 1) || is_arithmetic(at + 1));
            MacroUses& unknown = unknown_[name.text()];
            (is_value ? unknown.values : unknown.tests).push_back(tokens[at].location);
            is_guarded |= !is_value;
        }
    }

    /// A `#define` in a comment, or in a mod's program, shows that the name is meant.
    void forget_defined_elsewhere() {
        const auto scan = [&](std::string_view text) {
            constexpr std::string_view keyword = "define";
            for (std::size_t at = text.find(keyword); at != std::string_view::npos;
                 at = text.find(keyword, at + 1)) {
                const std::string_view rest = text.substr(at + keyword.size());
                const std::size_t start = rest.find_first_not_of(" \t");
                if (start == 0 || start == std::string_view::npos) continue;
                const auto end =
                    std::find_if_not(rest.begin() + start, rest.end(), is_word_character);
                unknown_.erase(std::string_view(rest.begin() + start, end));
            }
        };
        for (const std::string_view path : pack_.files.below("shaders")) {
            const std::string_view extension = path.substr(path.rfind('.') + 1);
            const bool is_source = extension == "glsl" || extension == "json" ||
                                   (extension.size() == 3 && extension.ends_with("sh"));
            if (const GraphFile* file = pack_.graph.find(path)) {
                scan(file->source->text());
            } else if (is_source) {
                scan(pack_.files.read_text(std::string(path)));
            }
        }
    }

    std::string likely_meant(std::string_view name, const MacroUses& uses) const {
        // No name is meant to be compared with itself.
        const std::string line =
            uses.values.empty() ? "" : pack_.sources.place(uses.values[0], 0).line_text;
        Suggestion nearest(name);
        for (const Symbol known : known_.keys()) {
            if (find_whole_word(line, known.text()).empty()) nearest.consider(known.text());
        }
        return nearest.best();
    }

    std::optional<Diagnostic> describe(std::string_view name, const MacroUses& uses) const {
        if (is_extension_macro(name) || name.starts_with("BIOME_") ||
            name.starts_with("DH_BLOCK_") || name.starts_with("CLRWL_"))
            return std::nullopt;
        const bool is_drivers =
            name == "__VERSION__" ||
            (name.starts_with("GL_") && is_extension_macro("MC_" + std::string(name)));
        // A pack that asks under both spellings is written for both loaders.
        if (is_drivers && (pack_.environment.target.can(Capability::DriverPreprocesses) ||
                           tested_extensions_.contains("MC_" + std::string(name))))
            return std::nullopt;
        // A name that is also tested for is one that the author knows may be missing.
        const bool is_value = uses.tests.empty();
        const std::string meant = is_drivers ? "" : likely_meant(name, uses);
        if (!is_value && !is_drivers && (meant.empty() || are_siblings(name, meant)))
            return std::nullopt;

        const std::vector<Location>& places = is_value ? uses.values : uses.tests;
        Diagnostic diagnostic =
            warning(Rule::UnknownMacro, pack_.sources.place(places[0], name.size()),
                    Message("`{}` is not defined anywhere, so it {}", name,
                            is_value ? "counts as 0" : "is always off"));
        if (is_drivers)
            diagnostic.help = name == "__VERSION__"
                                  ? "Iris evaluates conditions before the driver sees them"
                                  : fmt::format("Iris defines `MC_{}` instead", name);
        if (!meant.empty()) diagnostic.help = fmt::format("did you mean `{}`?", meant);
        if (meant.empty()) diagnostic.cause = "the undefined macros of " + diagnostic.place.file;
        diagnostic.offer(meant);
        for (std::size_t i = 1; diagnostic.fix && i < places.size(); ++i)
            diagnostic.fix.edits.push_back({pack_.sources.place(places[i], name.size()), meant});
        constexpr std::size_t most_places = 4;
        for (std::size_t i = 1; i < std::min(places.size(), most_places); ++i)
            diagnostic.related.push_back(
                {"it is also used here", pack_.sources.place(places[i], name.size())});
        return diagnostic;
    }

    const Pack& pack_;
    SymbolMap<bool> known_;
    std::map<std::string_view, MacroUses> unknown_;
    std::set<std::string_view> tested_extensions_;  ///< As `MC_GL_` macros.
};

}  // namespace

void check_unknown_macros(const Pack& pack, Diagnostics& diagnostics) {
    MacroCensus(pack).report(diagnostics);
}

}  // namespace shaderpack
