#include "compiler/backend/error_wording.h"

#include <map>
#include <utility>

#include <fmt/core.h>

#include "compiler/backend/echoes.h"
#include "compiler/backend/error_advice.h"
#include "compiler/backend/error_site.h"
#include "compiler/backend/plain_words.h"
#include "compiler/preprocess/origin.h"
#include "compiler/source/text.h"
#include "compiler/syntax/built_ins.h"

namespace shaderpack {
namespace {

class StageWording {
public:
    StageWording(const StageTree& tree, std::span<const StageTree> stages, const PackOutline& pack,
                 Diagnostics& diagnostics)
        : tree_(tree), stages_(stages), pack_(pack), diagnostics_(diagnostics), echoes_(tree) {}

    void add(const CompilerError& error) {
        if (error.phase == CompilerError::Phase::Header) return add_header_error(error);
        if (error.site.item == no_index) {
            Diagnostic diagnostic = plain_words(error.text, error.subject);
            point_at(diagnostic, tree_, error.site, pack_.sources);
            return diagnostics_.push_back(std::move(diagnostic));
        }
        const Declaration& declaration = *tree_.items[error.site.item].syntax;
        const Site site{error.site.item, anchor(declaration, error)};
        auto [diagnostic, cause] = describe(error, site);
        if (!echoes_.add(diagnostic, site) && !header_failed_ &&
            !repeats(diagnostic, cause, declaration.tokens[site.token]))
            diagnostics_.push_back(std::move(diagnostic));
    }

private:
    void add_header_error(const CompilerError& error) {
        if (std::exchange(header_failed_, true)) return;
        Diagnostic diagnostic = plain_words(error.text, error.subject);
        if (error.site.token == 0) {
            diagnostic.rule = Rule::InvalidVersion;
            diagnostic.place = place_of_directive(tree_.version_location, pack_.sources);
        } else {
            const Extension& extension = tree_.extensions[error.site.token - 1];
            diagnostic.place =
                pack_.sources.place(extension.location, extension.name.text().size());
        }
        diagnostics_.push_back(std::move(diagnostic));
    }

    /// As the author spelt it, where lowering has renamed it.
    Symbol written(Site site) const {
        const Item& item = tree_.items[site.item];
        const std::uint32_t origin = item.origin(site.token);
        const Symbol lowered = item->tokens[site.token];
        return origin != no_index && tree_.source->tokens[origin].symbol.is_word() &&
                       lowered.is_word()
                   ? tree_.source->tokens[origin].symbol
                   : lowered;
    }

    std::pair<Diagnostic, Cause> describe(const CompilerError& error, Site site) const {
        const Declaration& declaration = *tree_.items[site.item].syntax;
        const Symbol token = declaration.tokens[site.token];
        const bool about_name =
            token.text() == error.subject || has_text(error.text + error.subject, "initializer");
        const std::string_view subject = about_name ? written(site).text() : error.subject;
        Diagnostic diagnostic = plain_words(
            error.subject == "non-constant initializer" ? error.subject : error.text, subject);

        if (has_text(error.text, "syntax error")) site = reword_syntax_error(diagnostic, site);
        const bool is_unknown_function =
            diagnostic.rule == Rule::NoMatchingFunction && !is_function(token, site.item);
        if (is_unknown_function)
            diagnostic = shaderpack::error(Rule::UndeclaredName, {},
                                           Message("the function `{}` is not declared", subject));
        const auto here = declaration.names_in({site.token, site.token + 1});
        if (diagnostic.rule == Rule::UndeclaredName && !here.empty() &&
            here[0].role == Name::Role::UsesType) {
            diagnostic.message =
                Message("the type `{}` is not declared", declaration.tokens[site.token].text());
        }
        point_at(diagnostic, tree_, site, pack_.sources);
        const Cause cause = advise(diagnostic, {error, site, tree_, stages_}, pack_);
        return {std::move(diagnostic), cause};
    }

    /// Our parser has accepted the syntax, so glslang disagrees on what is a type or a keyword.
    Site reword_syntax_error(Diagnostic& diagnostic, Site site) const {
        const Declaration& declaration = *tree_.items[site.item].syntax;
        const TokenRange statement = statement_around(declaration, site.token);
        for (const Name& name : declaration.names_in({statement.begin, site.token + 1})) {
            const Symbol type = declaration.tokens[name.token];
            if (name.role != Name::Role::UsesType || name.local != no_index ||
                find_declaration(tree_, type).item < site.item)
                continue;
            diagnostic = error(Rule::UndeclaredName, {}, "");
            return {site.item, name.token};
        }
        const Symbol token = declaration.tokens[site.token];
        diagnostic = error(
            Rule::SyntaxError, {},
            Message("`{}` cannot stand here in GLSL {}", token.text(), tree_.version),
            token.is_word() ? "it may be a keyword, or need a later version or an extension" : "");
        return site;
    }

    bool is_function(Symbol name, std::uint32_t before) const {
        return find_declaration(tree_, name).item <= before || is_built_in_function(name);
    }

    /// One missing declaration is one fault for each file that needs it, and so is one repeated
    /// include.
    bool repeats(const Diagnostic& diagnostic, Cause cause, Symbol name) {
        const bool is_double_include = cause == Cause::FileIncludedTwice;
        if (!is_double_include && diagnostic.rule != Rule::UndeclaredName) return false;
        const auto [first, is_new] = first_reports_.try_emplace(
            {diagnostic.place.file, is_double_include ? Symbol() : name}, diagnostics_.size());
        if (is_new) return false;
        Diagnostic& earlier = diagnostics_[first->second];
        if (!is_double_include && earlier.related.size() < most_related_places &&
            earlier.place.line != diagnostic.place.line) {
            earlier.related.push_back({"it is also used here", diagnostic.place});
        }
        return true;
    }

    const StageTree& tree_;
    std::span<const StageTree> stages_;
    const PackOutline& pack_;
    Diagnostics& diagnostics_;
    Echoes echoes_;
    bool header_failed_ = false;
    std::map<std::pair<std::string, Symbol>, std::size_t> first_reports_;
};

}  // namespace

Diagnostics describe_errors(std::span<const CompilerError> errors,
                            std::span<const StageTree> stages, const PackOutline& pack) {
    Diagnostics diagnostics;
    for (const StageTree& tree : stages) {
        StageWording wording(tree, stages, pack, diagnostics);
        for (const CompilerError& error : errors) {
            if (error.stage == tree.stage) wording.add(error);
        }
    }
    return diagnostics;
}

}  // namespace shaderpack
