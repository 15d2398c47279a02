#include "compiler/backend/error_wording.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "compiler/backend/dialect.h"
#include "compiler/backend/glsl_features.h"
#include "compiler/backend/plain_words.h"
#include "compiler/backend/tolerance.h"
#include "compiler/backend/unknown_name.h"
#include "compiler/preprocess/origin.h"
#include "compiler/source/text.h"
#include "compiler/syntax/built_ins.h"

namespace shaderpack {
namespace {

constexpr std::size_t most_related = 4;

/// The innermost node of a wanted kind around a token. Children come first in a tree, so that is
/// the first match.
template <typename Wanted>
Node enclosing(const Declaration& declaration, std::uint32_t token, Wanted wanted) {
    for (std::uint32_t index = 0; index < declaration.nodes.size(); ++index) {
        const Node node = declaration.node(index);
        if (node.first_token() <= token && token < node.end_token() && wanted(node)) return node;
    }
    return {};
}

/// The statement around a token; for one that holds others, only its head.
TokenRange statement_around(const Declaration& declaration, std::uint32_t token) {
    const Node statement = enclosing(declaration, token, [&](Node node) {
        return node.kind() == NodeKind::Variables || node.kind() == NodeKind::Prototype ||
               node == declaration.root() ||
               (node.kind() >= NodeKind::Empty && node.kind() <= NodeKind::Jump);
    });
    if (statement.kind() == NodeKind::Block) return {token, token + 1};
    if (statement.kind() == NodeKind::If || statement.kind() == NodeKind::Switch ||
        statement.kind() == NodeKind::While) {
        return {statement.first_token(), statement.first().end_token()};
    }
    if (statement.kind() == NodeKind::For)
        return {statement.first_token(), statement.first().next().next().end_token()};
    return {statement.first_token(), statement.end_token()};
}

/// glslang reports where its parser stood, which for a call or a declaration is past the name.
std::uint32_t anchor(const Declaration& declaration, const CompilerError& error) {
    const std::uint32_t token = error.site.token;
    const Symbol subject = Symbol::intern(error.subject);
    const Node named = enclosing(declaration, token, [&](Node node) {
        if (has_text(error.text, "initializer") || error.subject == "non-constant initializer")
            return node.kind() == NodeKind::Declarator;
        if (has_text(error.text, "does not return")) return node.kind() == NodeKind::Function;
        if (node.kind() == NodeKind::Call && !subject.is_word())
            return node.end_token() == token + 1;
        return node.symbol() == subject ||
               (node.kind() == NodeKind::Call && error.subject == "constructor");
    });
    return named ? named.token() : token;
}

class StageWording {
public:
    StageWording(const StageTree& tree, std::span<const StageTree> stages, const Pack& pack,
                 Diagnostics& diagnostics)
        : tree_(tree), stages_(stages), pack_(pack), diagnostics_(diagnostics) {}

    void add(const CompilerError& error) {
        if (error.phase == CompilerError::Phase::Header) return add_header_error(error);
        if (error.site.item == no_index) {
            Diagnostic diagnostic = plain_words(error.text, error.subject);
            point_at(diagnostic, tree_, error.site, pack_.sources);
            return diagnostics_.push_back(std::move(diagnostic));
        }
        const Declaration& declaration = *tree_.items[error.site.item].syntax;
        const Site site{error.site.item, anchor(declaration, error)};
        const TokenRange statement = statement_around(declaration, site.token);
        Diagnostic diagnostic = describe(error, site);
        const bool is_echo = echoes(site.item, statement, diagnostic.rule == "undeclared-name");
        spoil(diagnostic, site, statement);
        if (!is_echo && !repeats(diagnostic, declaration.tokens[site.token]))
            diagnostics_.push_back(std::move(diagnostic));
    }

private:
    void add_header_error(const CompilerError& error) {
        if (std::exchange(header_failed_, true)) return;
        Diagnostic diagnostic = plain_words(error.text, error.subject);
        if (error.site.token == 0) {
            diagnostic.rule = "invalid-version";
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

    Diagnostic describe(const CompilerError& error, Site site) const {
        const Declaration& declaration = *tree_.items[site.item].syntax;
        const Symbol token = declaration.tokens[site.token];
        const bool about_name =
            token.text() == error.subject || has_text(error.text + error.subject, "initializer");
        const std::string_view subject = about_name ? written(site).text() : error.subject;
        Diagnostic diagnostic = plain_words(
            error.subject == "non-constant initializer" ? error.subject : error.text, subject);

        if (has_text(error.text, "syntax error")) site = reword_syntax_error(diagnostic, site);
        const bool is_unknown_function =
            diagnostic.rule == "no-matching-function" && !is_function(token, site.item);
        if (is_unknown_function)
            diagnostic = shaderpack::error(
                "undeclared-name", {}, fmt::format("the function `{}` is not declared", subject));
        const auto here = declaration.names_in({site.token, site.token + 1});
        if (diagnostic.rule == "undeclared-name" && !here.empty() &&
            here[0].role == Name::Role::UsesType) {
            diagnostic.message =
                fmt::format("the type `{}` is not declared", declaration.tokens[site.token].text());
        }
        point_at(diagnostic, tree_, site, pack_.sources);

        if (tree_.items[site.item].first_token == no_index) {
            diagnostic.message += ", in the code that Iris adds to this stage";
        } else if (diagnostic.rule == "undeclared-name") {
            explain_unknown_name(diagnostic, tree_, site, pack_);
        } else if (diagnostic.rule == "no-matching-function") {
            list_overloads(diagnostic, token, site.item);
        } else if (diagnostic.rule == "redefinition") {
            show_first_declaration(diagnostic, site);
        } else if (diagnostic.rule == "link-mismatch") {
            show_other_stages(diagnostic, token);
        }
        advise(diagnostic, error, site);
        return diagnostic;
    }

    /// Says what a construct needs, where that is a matter of version, extension or driver.
    void advise(Diagnostic& diagnostic, const CompilerError& error, Site site) const {
        const Declaration& declaration = *tree_.items[site.item].syntax;
        const Symbol token = declaration.tokens[site.token];
        if (is_vector_logic({0, error.subject, error.text})) {
            diagnostic.help =
                "only NVIDIA's driver applies this operator to vectors; use `any`, `all` or `not`, "
                "or go component by component";
        } else if (error.subject == ":" && has_text(error.text, "sampler")) {
            diagnostic.help =
                "only NVIDIA's driver can choose a sampler with `?:`; choose between two lookups "
                "instead";
        } else if (diagnostic.rule == "no-matching-function" &&
                   token.text().starts_with(own_function_prefix)) {
            diagnostic.help =
                "the pack's own function hides every built-in of this name; rename it";
        } else if (const GlslFeature* feature = missing_feature(diagnostic, declaration, site)) {
            diagnostic.help = describe_need(*feature);
        } else if (error.text.starts_with("required extension not requested")) {
            const auto words = split_words(error.text);
            if (!target().has_extension(words.back()))
                diagnostic.help =
                    fmt::format("the target {} lacks {}", target().name, words.back());
        }
    }

    const GlslFeature* missing_feature(const Diagnostic& diagnostic, const Declaration& declaration,
                                       Site site) const {
        const bool is_anywhere = diagnostic.rule == "syntax-error" ||
                                 diagnostic.rule == "needs-version" ||
                                 diagnostic.rule == "reserved-name";
        const TokenRange range = is_anywhere ? statement_around(declaration, site.token)
                                             : TokenRange{site.token, site.token + 1};
        for (std::uint32_t at = range.begin; at < range.end; ++at) {
            const GlslFeature* feature = feature_that_adds(declaration.tokens[at]);

            if (feature != nullptr && feature->version > tree_.version &&
                !enables(tree_, feature->extension))
                return feature;
        }
        return nullptr;
    }

    std::string describe_need(const GlslFeature& feature) const {
        if (feature.version > target().gl && !target().has_extension(feature.extension.text()))
            return fmt::format("this needs GLSL {} or {}, and the target {} has neither",
                               feature.version, feature.extension.text(), target().name);
        return fmt::format("this needs `#version {}`, or `#extension {} : enable`", feature.version,
                           feature.extension.text());
    }

    const Target& target() const { return pack_.environment.target; }

    /// Our parser has accepted the syntax, so glslang disagrees on what is a type or a keyword.
    Site reword_syntax_error(Diagnostic& diagnostic, Site site) const {
        const Declaration& declaration = *tree_.items[site.item].syntax;
        const TokenRange statement = statement_around(declaration, site.token);
        for (const Name& name : declaration.names_in({statement.begin, site.token + 1})) {
            const Symbol type = declaration.tokens[name.token];
            if (name.role != Name::Role::UsesType || name.local != no_index ||
                find_declaration(tree_, type).item < site.item)
                continue;
            diagnostic = error("undeclared-name", {}, "");
            return {site.item, name.token};
        }
        const Symbol token = declaration.tokens[site.token];
        diagnostic = error(
            "syntax-error", {},
            fmt::format("`{}` cannot stand here in GLSL {}", token.text(), tree_.version),
            token.is_word() ? "it may be a keyword, or need a later version or an extension" : "");
        return site;
    }

    bool is_function(Symbol name, std::uint32_t before) const {
        return find_declaration(tree_, name).item <= before || is_built_in_function(name);
    }

    void relate(Diagnostic& diagnostic, const StageTree& tree, Site site,
                std::string message) const {
        Diagnostic other;
        point_at(other, tree, site, pack_.sources);
        diagnostic.related.push_back({std::move(message), other.place});
    }

    void list_overloads(Diagnostic& diagnostic, Symbol name, std::uint32_t before) const {
        for (std::uint32_t index = 0; index <= before && diagnostic.related.size() < most_related;
             ++index) {
            const Item& item = tree_.items[index];
            if (item->function == name)
                relate(diagnostic, tree_, {index, item->root().token()}, "it is declared here");
        }
        if (diagnostic.help.empty() && is_built_in_function(name)) {
            diagnostic.help = fmt::format(
                "check the arguments' types, and that GLSL {} has this form of the function",
                tree_.version);
        }
    }

    Site first_declaration(Site site) const {
        const Declaration& declaration = *tree_.items[site.item].syntax;
        const Symbol name = declaration.tokens[site.token];
        Site first;
        for (const Name& local : declaration.names_in({0, site.token})) {
            if (local.is_declaration() && declaration.tokens[local.token] == name)
                first = {site.item, local.token};
        }
        if (first.item != no_index) return first;
        for (std::uint32_t index = 0; declaration.function == name && index < site.item; ++index) {
            const Item& item = tree_.items[index];
            if (item->function == name &&
                item->signature_shape_hash == declaration.signature_shape_hash)
                return {index, site.token};
        }
        first = find_declaration(tree_, name);
        return first < site ? first : Site();
    }

    void show_first_declaration(Diagnostic& diagnostic, Site site) const {
        const Site first = first_declaration(site);
        if (first.item == no_index) {
            diagnostic.help = "GLSL has a built-in of this name; choose another";
            return;
        }
        Diagnostic other;
        point_at(other, tree_, first, pack_.sources);
        const std::uint32_t origin = tree_.items[first.item].origin(first.token);
        if (origin == no_index || !tree_.source->tokens[origin].symbol.is_word()) {
            diagnostic.help =
                "Iris declares this name itself in this kind of program; choose another";
        } else if (other.place == diagnostic.place &&
                   other.included_from != diagnostic.included_from &&
                   !other.included_from.empty()) {
            diagnostic.related.push_back(
                {"its file was already included here", other.included_from[0]});
            diagnostic.help = included_twice;
        } else {
            diagnostic.related.push_back({"the first declaration is here", other.place});
        }
    }

    void show_other_stages(Diagnostic& diagnostic, Symbol name) const {
        for (const StageTree& other : stages_) {
            const Site site = find_declaration(other, name);
            if (&other == &tree_ || site.item == no_index) continue;
            relate(diagnostic, other, site,
                   fmt::format("the {} stage declares it here", info(other.stage).name));
        }
    }

    /// After an error glslang carries on with made-up types, so a statement that already has one,
    /// or that uses a spoilt name, has nothing true to add. An undeclared name is wrong whatever
    /// the types.
    bool echoes(std::uint32_t item, TokenRange statement, bool is_undeclared) const {
        if (header_failed_ || spoilt_items_.contains(item)) return true;
        if (is_undeclared) return false;
        const Declaration& declaration = *tree_.items[item].syntax;
        const auto names = declaration.names_in(statement);
        return failed_statements_.contains({item, statement.begin}) ||
               std::any_of(names.begin(), names.end(), [&](const Name& name) {
                   return name.is_use() && spoilt_names_.contains(declaration.tokens[name.token]);
               });
    }

    void spoil(const Diagnostic& diagnostic, Site site, TokenRange statement) {
        const Declaration& declaration = *tree_.items[site.item].syntax;
        failed_statements_.insert({site.item, statement.begin});
        const bool is_redefinition = diagnostic.rule == "redefinition";
        if (is_redefinition || diagnostic.rule == "undeclared-name")
            spoilt_names_.insert(declaration.tokens[site.token]);
        if (is_redefinition && declaration.function == declaration.tokens[site.token])
            spoilt_items_.insert(site.item);
        for (const Name& name : declaration.names_in(statement)) {
            if (name.role != Name::Role::DeclaresVariable) continue;
            if (initializer_is_visible(declaration.node(name.owner),
                                       declaration.node(name.declarator)))
                spoilt_names_.insert(declaration.tokens[name.token]);
        }
    }

    /// One missing declaration is one fault for each file that needs it, and so is one repeated
    /// include.
    bool repeats(const Diagnostic& diagnostic, Symbol name) {
        const bool is_double_include = diagnostic.help == included_twice;
        if (!is_double_include && diagnostic.rule != "undeclared-name") return false;
        const auto [first, is_new] = first_reports_.try_emplace(
            {diagnostic.place.file, is_double_include ? Symbol() : name}, diagnostics_.size());
        if (is_new) return false;
        Diagnostic& earlier = diagnostics_[first->second];
        if (!is_double_include && earlier.related.size() < most_related &&
            earlier.place.line != diagnostic.place.line) {
            earlier.related.push_back({"it is also used here", diagnostic.place});
        }
        return true;
    }

    static constexpr std::string_view included_twice =
        "include the file once, or wrap it in an `#ifndef` guard";

    const StageTree& tree_;
    std::span<const StageTree> stages_;
    const Pack& pack_;
    Diagnostics& diagnostics_;
    bool header_failed_ = false;
    std::set<Site> failed_statements_;
    std::set<Symbol> spoilt_names_;
    std::set<std::uint32_t> spoilt_items_;
    std::map<std::pair<std::string, Symbol>, std::size_t> first_reports_;
};

}  // namespace

Diagnostics describe_errors(std::span<const CompilerError> errors,
                            std::span<const StageTree> stages, const Pack& pack) {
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
