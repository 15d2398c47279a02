#include "compiler/backend/unknown_name.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "compiler/findings/edits.h"
#include "compiler/pack/directive_table.h"
#include "compiler/pack/sampler_table.h"
#include "compiler/pack/uniform_table.h"
#include "compiler/preprocess/origin.h"
#include "compiler/source/text.h"
#include "compiler/syntax/built_ins.h"
#include "compiler/syntax/written_code.h"

namespace shaderpack {
namespace {

/// Looks through a stage's files, inactive branches included, for something that declares a name.
class InactiveSearch {
public:
    InactiveSearch(Symbol name, const Preprocessed& stage) : name_(name) {
        for (const Token& token : stage.tokens) {
            if (token.symbol == name) active_.insert(token.location);
        }
    }

    bool search(const LexedFile& file) {
        if (!searched_.insert(&file).second) return false;
        for (const Step& step : file.steps) {
            if (step.is_conditional() && !step.opens_condition() && !branches.empty())
                branches.pop_back();
            if (step.is_conditional() && step.kind != Step::Kind::Endif) branches.push_back(&step);
            if (step.kind == Step::Kind::Include && search(*step.included)) return true;
            if (step.kind == Step::Kind::Define && step.macro->name == name_)
                found = step.macro->location;
            if (step.kind == Step::Kind::Text && !branches.empty())
                search_text(file.tokens_of(step));
            if (found) return true;
        }
        return false;
    }

    Location found;
    std::vector<const Step*> branches;  ///< Around what was found, outermost first.

private:
    void search_text(std::span<const Token> tokens) {
        for (std::size_t at = 1; at < tokens.size() && !found; ++at) {
            const SymbolKind before = tokens[at - 1].symbol.kind();
            const bool follows_type =
                before == SymbolKind::Type || before == SymbolKind::Identifier;
            if (tokens[at].symbol == name_ && follows_type &&
                !active_.contains(tokens[at].location))
                found = tokens[at].location;
        }
    }

    Symbol name_;
    std::set<Location> active_;
    std::set<const LexedFile*> searched_;
};

class Explainer {
public:
    Explainer(Diagnostic& diagnostic, const StageTree& tree, Site site, const PackOutline& pack)
        : diagnostic_(diagnostic),
          tree_(tree),
          site_(site),
          pack_(pack),
          item_(*tree.items[site.item].syntax),
          name_(item_.tokens[site.token]) {}

    void run() {
        if (is_misused_macro() || declared_out_of_reach() || declared_in_inactive_branch() ||
            dropped_from_core() || is_texture_format() || supplied_by_loader())
            return;
        const Suggestion nearest = suggestion();
        diagnostic_.help = nearest.question();
        diagnostic_.offer(nearest.best());
    }

private:
    void relate(Site site, std::string message) {
        diagnostic_.related.push_back({std::move(message), place_of(tree_, site, pack_.sources)});
    }

    bool is_misused_macro() {
        const Token& token = tree_.source->tokens[tree_.items[site_.item].origin(site_.token)];
        for (const Oddity& oddity : tree_.source->oddities) {
            if (oddity.kind != Oddity::Kind::WrongArgumentCount ||
                oddity.token.location != token.location)
                continue;
            diagnostic_.rule = Rule::MacroArguments;
            diagnostic_.message =
                Message("the macro `{}` is given the wrong number of arguments", name_.text());
            return true;
        }
        return false;
    }

    bool declared_out_of_reach() {
        if (const Site global = find_declaration(tree_, name_);
            global.item != no_index && global.item > site_.item) {
            relate(global, "it is declared only later, here");
            diagnostic_.help = "GLSL needs a declaration before the first use";
            return true;
        }
        for (const Name& local : item_.names) {
            if (local.role != Name::Role::DeclaresVariable || item_.tokens[local.token] != name_)
                continue;
            relate({site_.item, local.token}, local.token < site_.token
                                                  ? "this declaration is in a scope that has ended"
                                                  : "it is declared only later, here");
            return true;
        }
        return false;
    }

    bool declared_in_inactive_branch() {
        const LexedFile* file = pack_.lexed(*tree_.file);
        InactiveSearch inactive(name_, *tree_.source);
        if (file == nullptr || !inactive.search(*file)) return false;
        const Place place = pack_.sources.place(inactive.found, name_.text().size());
        if (inactive.branches.empty()) {
            diagnostic_.related.push_back({"this definition is not in force at that point", place});
            return true;
        }
        diagnostic_.related.push_back(
            {"there is a declaration here, which these settings leave out", place});
        const Place condition =
            place_of_directive(inactive.branches.back()->location, pack_.sources);
        diagnostic_.help = fmt::format("the declaration is under `{}` at {}:{}",
                                       trim(condition.line_text), condition.file, condition.line);
        return true;
    }

    bool dropped_from_core() {
        const std::string_view name = name_.text();
        const auto starts_like = [&](std::string_view prefixes) {
            return std::ranges::any_of(split_words(prefixes), [&](std::string_view prefix) {
                return name.starts_with(prefix);
            });
        };
        if (tree_.stage == Stage::Fragment && starts_like("gl_FragData gl_FragColor")) {
            diagnostic_.help =
                "Iris rewrites it only under `compatibility` on the `#version` line, and only with "
                "a plain number as an index; otherwise declare an `out` variable";
        } else if (starts_like("texture1D texture2D texture3D textureCube shadow1D shadow2D "
                               "texelFetch2D texelFetch3D")) {
            diagnostic_.help =
                "the core profile has no such lookup, and Iris does not rewrite it in this "
                "program; use `texture`, `textureLod`, `textureGrad` or `texelFetch`";
            offer_core_lookup(diagnostic_, name);
        } else if (starts_like("gl_TexCoord gl_FrontColor gl_BackColor gl_SecondaryColor "
                               "gl_ClipVertex gl_Light gl_FrontMaterial")) {
            diagnostic_.help =
                "Iris compiles for the core profile, which lacks it, and does not rewrite it in "
                "this stage; use a variable of your own";
        } else {
            return false;
        }
        return true;
    }

    bool is_texture_format() {
        if (item_.storage != "const"_k || item_.declares.size() != 1) return false;
        const DirectiveName* directive = find_directive_name(item_.declares[0]);
        if (directive == nullptr || !directive->is_format()) return false;
        diagnostic_.help =
            "GLSL has no names for formats; put this line in a block comment, where Iris still "
            "reads it";
        diagnostic_.cause = "formats outside a comment";
        const Place& place = diagnostic_.place;
        const std::string_view line = trim(place.line_text);
        if (line.starts_with("const") && std::ranges::count(line, ';') == 1 &&
            !has_text(line, "*/")) {
            diagnostic_.offer("put it in a block comment",
                              {add_line_above(place, "/*"), add_line_below(place, "*/")},
                              Safety::Safe);
        }
        return true;
    }

    /// Above the use, or above the `#include` that leads to it from the file that has `main`, since
    /// other programs may include the same file and have a declaration of their own.
    void offer_uniform(std::string_view type) {
        const std::string line = fmt::format("uniform {} {};", type, name_.text());
        diagnostic_.help =
            fmt::format("the loader supplies it, but this stage must declare it: `{}`", line);
        Diagnostic start;
        point_at(start, tree_, {site_.item, 0}, pack_.sources);
        const Site main = find_declaration(tree_, "main"_k);
        const auto include = std::ranges::find(
            start.included_from, place_of(tree_, main, pack_.sources).file, &Place::file);
        const bool is_included = include != start.included_from.end();
        if (!is_included && (!WrittenCode{tree_, site_.item, pack_.sources}.place_of(0) ||
                             !trim(text_before(start.place)).empty()))
            return;
        diagnostic_.offer(fmt::format("declare `{}`", line),
                          {add_line_above(is_included ? *include : start.place, line)},
                          Safety::Safe);
    }

    bool supplied_by_loader() {
        const std::string_view name = name_.text();
        if (const BuiltinUniform* uniform = find_builtin_uniform(name)) {
            if (find_declaration(tree_, "VoxyFragmentParameters"_sym).item != no_index) {
                diagnostic_.help = "Voxy declares it if `uniforms` in voxy.json lists it";
                return true;
            }
            offer_uniform(to_string(uniform->type));
            if (!uniform->is_supplied(pack_.environment)) diagnostic_.fix = {};
            return true;
        }
        // A word such as `normals` or `shadow` is as likely to be a variable of the pack's own.
        if (const BuiltinSampler* sampler = builtin_sampler(name_);
            sampler != nullptr && !sampler->is_image && has_text(name, "tex") && name != "tex") {
            offer_uniform(sampler->texture == BuiltinTexture::ShadowCompare ? "sampler2DShadow"
                                                                            : "sampler2D");
            return true;
        }
        if (!name.starts_with("gl_") || !contains(built_in_variables(), name)) return false;
        diagnostic_.help = fmt::format("it does not exist in the {} stage of this program",
                                       info(tree_.stage).name);
        if (name.ends_with("Matrix") || name == "gl_Vertex" || name == "gl_Normal" ||
            name.starts_with("gl_MultiTex")) {
            diagnostic_.help +=
                "; the fixed-function names need `compatibility` on the `#version` line";
        }
        return true;
    }

    Suggestion suggestion() const {
        Suggestion suggestion(name_.text());
        const auto here = item_.names_in({site_.token, site_.token + 1});
        const Name::Role role = here.empty() ? Name::Role::UsesVariable : here[0].role;
        if (role != Name::Role::UsesVariable) suggestion.among(built_in_types());
        if (role == Name::Role::Calls) suggestion.among(built_in_functions());
        if (role == Name::Role::UsesVariable) suggestion.among(built_in_variables());
        for (const Name& local : item_.names_in({0, site_.token})) {
            if (local.is_declaration()) suggestion.consider(item_.tokens[local.token].text());
        }
        // From the text as written, which still has the functions that nothing calls.
        const std::vector<Token>& tokens = tree_.source->tokens;
        for (std::size_t at = 1; role == Name::Role::Calls && at + 1 < tokens.size(); ++at) {
            if (tokens[at + 1].symbol == "("_k && tokens[at - 1].symbol.kind() == SymbolKind::Type)
                suggestion.consider(tokens[at].symbol.text());
        }
        for (const Item& earlier : std::span(tree_.items).first(site_.item)) {
            if (earlier.first_token == no_index) continue;
            for (const Symbol global : earlier->declares) suggestion.consider(global.text());
        }
        for (const Symbol option : pack_.option_names()) suggestion.consider(option.text());
        return suggestion;
    }

    Diagnostic& diagnostic_;
    const StageTree& tree_;
    Site site_;
    const PackOutline& pack_;
    const Declaration& item_;
    Symbol name_;
};

}  // namespace

void explain_unknown_name(Diagnostic& diagnostic, const StageTree& tree, Site site,
                          const PackOutline& pack) {
    Explainer(diagnostic, tree, site, pack).run();
}

}  // namespace shaderpack
