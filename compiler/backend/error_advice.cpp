#include "compiler/backend/error_advice.h"

#include <algorithm>

#include <fmt/core.h>

#include "compiler/backend/dialect.h"
#include "compiler/backend/error_site.h"
#include "compiler/backend/glsl_features.h"
#include "compiler/backend/missing_profile.h"
#include "compiler/backend/tolerance.h"
#include "compiler/backend/unknown_name.h"
#include "compiler/findings/edits.h"
#include "compiler/pack/directive_table.h"
#include "compiler/source/text.h"
#include "compiler/syntax/built_ins.h"
#include "compiler/syntax/signatures.h"
#include "compiler/syntax/written_code.h"

namespace shaderpack {
namespace {

constexpr std::size_t most_candidates = 3;

class Adviser {
public:
    Adviser(Diagnostic& diagnostic, const PlacedError& placed, const PackOutline& pack)
        : diagnostic_(diagnostic),
          error_(placed.error),
          site_(placed.site),
          tree_(placed.tree),
          stages_(placed.stages),
          pack_(pack),
          declaration_(*tree_.items[site_.item].syntax),
          name_(declaration_.tokens[site_.token]) {}

    Cause run() {
        if (tree_.items[site_.item].first_token == no_index) {
            diagnostic_.message += ", in the code that Iris adds to this stage";
        } else if (diagnostic_.rule == Rule::UndeclaredName) {
            explain_unknown_name(diagnostic_, tree_, site_, pack_);
        } else if (diagnostic_.rule == Rule::NoMatchingFunction) {
            list_overloads();
        } else if (diagnostic_.rule == Rule::Redefinition) {
            show_first_declaration();
        } else if (diagnostic_.rule == Rule::LinkMismatch) {
            show_other_stages();
        }
        if (std::string need = what_it_needs(); !need.empty()) diagnostic_.help = std::move(need);
        if (!diagnostic_.fix) offer_portable_code();
        if (diagnostic_.rule == Rule::UndeclaredName || diagnostic_.rule == Rule::NeedsVersion)
            blame_missing_profile(diagnostic_, tree_, name_, pack_.sources);
        return cause_;
    }

private:
    Node node_at_site(NodeKind kind) const {
        for (std::uint32_t index = 0; index < declaration_.nodes.size(); ++index) {
            const Node node = declaration_.node(index);
            if (node.kind() == kind && node.first_token() <= site_.token &&
                site_.token < node.end_token() &&
                (kind != NodeKind::Call || node.token() == site_.token))
                return node;
        }
        return {};
    }

    /// For code that says plainly what it means, in a way that only a lax driver takes.
    void offer_portable_code() {
        const WrittenCode code{tree_, site_.item, pack_.sources};
        if (has_text(error_.text, "type conversion on return values")) {
            const Node jump = node_at_site(NodeKind::Jump);
            if (!jump || !jump.first()) return;
            const std::string_view type = declaration_.root().first().first().symbol().text();
            diagnostic_.offer(fmt::format("convert it to `{}`", type),
                              code.convert(jump.first(), type), Safety::Safe);
        } else if (error_.subject == "non-constant initializer" ||
                   has_text(error_.text, "const initializers must be constant")) {
            const Node variables = node_at_site(NodeKind::Variables);
            // Iris looks for its own constants by that word.
            if (variables && variables.has_qualifier("const"_k) &&
                find_directive_name(name_) == nullptr)
                diagnostic_.offer("remove `const`",
                                  code.remove(variables.find_qualifier("const"_k)), Safety::Safe);
        } else if (has_text(error_.text, "incomplete method syntax") && name_ == "length"_sym) {
            diagnostic_.offer("add `()`", code.append_to(site_.token, "()"), Safety::Safe);
        } else if (has_text(error_.text, "must be qualified as flat") && declaration_.storage) {
            if (const auto place =
                    code.place_of(declaration_.root().find_qualifier(declaration_.storage)))
                diagnostic_.offer("add `flat`", {insert_before(*place, "flat ")}, Safety::Safe);
        } else if (diagnostic_.rule == Rule::ReservedName &&
                   text_at(diagnostic_.place) == error_.subject) {
            offer_free_name(diagnostic_);
        } else if (error_.subject == "==" || error_.subject == "!=") {
            offer_vector_to_compare(code);
        } else if (error_.subject == "texel offset") {
            diagnostic_.cause = "variable offsets in " + diagnostic_.place.file;
        }
    }

    void offer_vector_to_compare(const WrittenCode& code) {
        const TreeScope scope(tree_);
        for (std::uint32_t index = 0; index < declaration_.nodes.size(); ++index) {
            const Node node = declaration_.node(index);
            if (node.kind() != NodeKind::Binary || node.token() != site_.token) continue;
            const Node number = node.first().next();
            const ValueType vector = type_of(node.first(), declaration_, &scope);
            if (vector.is_plain() && vector.size > 1 && vector.is_float() &&
                type_of(number, declaration_, &scope).size == 1)
                diagnostic_.offer(fmt::format("compare it with a `{}`", name_of(vector)),
                                  code.convert(number, name_of(vector)), Safety::Safe);
        }
    }

    /// Where that is a matter of version, extension or driver.
    std::string what_it_needs() const {
        const Target& target = pack_.environment.target;
        if (is_vector_logic({0, error_.subject, error_.text})) {
            return "only NVIDIA's driver applies this operator to vectors; use `any`, `all` or "
                   "`not`, or go component by component";
        }
        if (error_.subject == ":" && has_text(error_.text, "sampler")) {
            return "only NVIDIA's driver can choose a sampler with `?:`; choose between two "
                   "lookups instead";
        }
        if (error_.subject == "texel offset" && diagnostic_.rule == Rule::NotConstant)
            return "only NVIDIA's driver accepts a variable here";
        if (diagnostic_.rule == Rule::NoMatchingFunction && hides_built_in())
            return "the pack's own function hides every built-in of this name; rename it";
        if (diagnostic_.rule == Rule::NoMatchingFunction && has_misplaced_bias())
            return "`texture` takes a bias only in the fragment stage; use `textureLod`";
        if (const GlslFeature* feature = feature_needed()) {
            const std::string_view extension = feature->extension.text();
            if (feature->version > target.gl && !target.has_extension(extension))
                return fmt::format("this needs GLSL {} or {}, and the target {} has neither",
                                   feature->version, extension, target.name);
            return how_to_get(*feature);
        }
        if (error_.text.starts_with("required extension not requested")) {
            const std::string_view extension = split_words(error_.text).back();
            if (!target.has_extension(extension))
                return fmt::format("the target {} lacks {}", target.name, extension);
        }
        return {};
    }

    bool hides_built_in() const {
        std::string_view written = name_.text();
        return consume(written, own_function_prefix) &&
               is_built_in_function(Symbol::intern(written));
    }

    bool has_misplaced_bias() const {
        if (name_ != "texture"_sym || tree_.stage == Stage::Fragment) return false;
        const Node call = node_at_site(NodeKind::Call);
        return call && call.first() && call.first().next() && call.first().next().next();
    }

    const GlslFeature* feature_needed() const {
        const bool is_anywhere = diagnostic_.rule == Rule::SyntaxError ||
                                 diagnostic_.rule == Rule::NeedsVersion ||
                                 diagnostic_.rule == Rule::ReservedName;
        const TokenRange range = is_anywhere ? statement_around(declaration_, site_.token)
                                             : TokenRange{site_.token, site_.token + 1};
        for (std::uint32_t at = range.begin; at < range.end; ++at) {
            if (const auto* feature =
                    missing_feature(declaration_.tokens[at], tree_, tree_.version))
                return feature;
        }
        return nullptr;
    }

    void relate(const StageTree& tree, Site site, std::string message) {
        diagnostic_.related.push_back({std::move(message), place_of(tree, site, pack_.sources)});
    }

    void list_overloads() {
        const Node call = node_at_site(NodeKind::Call);
        if (!call) return;
        const TreeScope scope(tree_);
        std::vector<std::string> given;
        for (const Node argument : call)
            given.push_back(name_of(type_of(argument, declaration_, &scope)));

        std::vector<std::pair<CallForm, Site>> candidates;
        for (std::uint32_t index = 0; index <= site_.item; ++index) {
            const Item& item = tree_.items[index];
            if (item->function == name_)
                candidates.emplace_back(signature_of(*item.syntax),
                                        Site{index, item->root().token()});
        }
        if (candidates.empty()) {
            for (const CallForm& form : built_in_forms(name_.text())) {
                for (CallForm& each : instances_of(form))
                    candidates.emplace_back(std::move(each), Site());
            }
        }
        std::ranges::stable_sort(candidates, {},
                                 [&](const auto& each) { return each.first.distance_from(given); });

        std::vector<std::string> nearest;
        for (const auto& [signature, site] : candidates) {
            if (nearest.size() == most_candidates) break;
            add_once(nearest, fmt::format("`{}`", signature.parameter_types()));
            if (site.item != no_index) relate(tree_, site, "this one takes " + nearest.back());
        }
        std::ranges::replace(given, std::string(), std::string("?"));
        // The same call has other types under other settings.
        diagnostic_.message += mere_words(fmt::format(": `({})`", join(given, ", ")));
        if (has_text(error_.text, "ambiguous") || nearest.empty()) return;
        diagnostic_.help =
            candidates[0].first.distance_from(given) == 0
                ? fmt::format("check that GLSL {} has this form of the function, in this stage",
                              tree_.version)
                : fmt::format("{} {}", nearest.size() == 1 ? "it takes" : "the nearest forms take",
                              list_in_words(nearest));
    }

    Site first_declaration() const {
        Site first;
        for (const Name& local : declaration_.names_in({0, site_.token})) {
            if (local.is_declaration() && declaration_.tokens[local.token] == name_)
                first = {site_.item, local.token};
        }
        if (first.item != no_index) return first;
        for (std::uint32_t index = 0; declaration_.function == name_ && index < site_.item;
             ++index) {
            const Item& item = tree_.items[index];
            if (item->function == name_ &&
                item->signature_shape_hash == declaration_.signature_shape_hash)
                return {index, site_.token};
        }
        first = find_declaration(tree_, name_);
        return first < site_ ? first : Site();
    }

    void show_first_declaration() {
        const Site first = first_declaration();
        if (first.item == no_index) {
            diagnostic_.help = "GLSL has a built-in of this name; choose another";
            return;
        }
        Diagnostic other;
        point_at(other, tree_, first, pack_.sources);
        const std::uint32_t origin = tree_.items[first.item].origin(first.token);
        if (origin == no_index || !tree_.source->tokens[origin].symbol.is_word()) {
            diagnostic_.help =
                find_declaration(tree_, "VoxyFragmentParameters"_sym).item != no_index
                    ? "Voxy declares this name itself, as it does all that voxy.json lists"
                    : "Iris declares this name itself in this kind of program; choose another";
        } else if (other.place == diagnostic_.place &&
                   other.included_from != diagnostic_.included_from &&
                   !other.included_from.empty()) {
            diagnostic_.related.push_back(
                {"its file was already included here", other.included_from[0]});
            diagnostic_.help = "include the file once, or wrap it in an `#ifndef` guard";
            cause_ = Cause::FileIncludedTwice;
        } else {
            diagnostic_.related.push_back({"the first declaration is here", other.place});
        }
    }

    void show_other_stages() {
        for (const StageTree& other : stages_) {
            const Site site = find_declaration(other, name_);
            if (&other == &tree_ || site.item == no_index) continue;
            relate(other, site,
                   fmt::format("the {} stage declares it here", info(other.stage).name));
        }
    }

    Diagnostic& diagnostic_;
    const CompilerError& error_;
    Site site_;
    const StageTree& tree_;
    std::span<const StageTree> stages_;
    const PackOutline& pack_;
    const Declaration& declaration_;
    Symbol name_;
    Cause cause_ = Cause::Other;
};

}  // namespace

Cause advise(Diagnostic& diagnostic, const PlacedError& placed, const PackOutline& pack) {
    return Adviser(diagnostic, placed, pack).run();
}

}  // namespace shaderpack
