#include <algorithm>

#include <fmt/core.h>

#include "compiler/findings/edits.h"
#include "compiler/lower/varying.h"
#include "compiler/source/text.h"
#include "validator/rules/glsl/glsl_rules.h"

namespace shaderpack {
namespace {

Symbol interpolation_of(const GlobalVariable& varying) {
    for (const Symbol qualifier : {"flat"_k, "noperspective"_k, "smooth"_k}) {
        if (varying.variables.has_qualifier(qualifier)) return qualifier;
    }
    return {};
}

/// Whether a line of `main`'s file starts by assigning to a name, in a branch that is off or not.
bool has_assignment(const StageView& stage, Symbol name) {
    return std::ranges::any_of(stage.functions, [&](const StageView::Function& function) {
        if (function.syntax->function != "main"_k) return false;
        const Token* start = stage.written_token({function.item, function.syntax->root().token()});
        if (start == nullptr || !start->location) return false;
        const SourceFile& file = stage.pack.sources.file_at(start->location);
        return std::ranges::any_of(file.lines(), [&](std::string_view line) {
            line = trim(line);
            return consume(line, name.text()) && trim(line).starts_with('=');
        });
    });
}

class Interface {
public:
    Interface(const StageView& earlier, const StageView& later)
        : earlier_(earlier),
          later_(later),
          earlier_name_(info(earlier.tree.stage).name),
          is_strict_(!later.target.accepts(Construct::LooseInterface)) {}

    void check() const {
        int components = 0;
        for (const GlobalVariable& input : later_.inputs) {
            const Symbol name = input.declarator.symbol();
            if (later_.written_token(declaration_of(input)) == nullptr ||
                name.text().starts_with("gl_"))
                continue;
            check_input(input);
            if (later_.tree.stage == Stage::Fragment && later_.use_of(name).is_used)
                count_components(input, components);
        }
        for (const std::uint32_t block : later_.blocks) check_block(block);
    }

private:
    void check_input(const GlobalVariable& input) const {
        const Symbol name = input.declarator.symbol();
        const auto output = std::find_if(
            earlier_.outputs.begin(), earlier_.outputs.end(),
            [&](const GlobalVariable& each) { return each.declarator.symbol() == name; });
        const bool is_used = later_.use_of(name).is_used;
        if (output != earlier_.outputs.end()) check_qualifiers(*output, input, is_used);
        if (!is_used) return;
        if (output != earlier_.outputs.end() && is_strict_) check_locations(*output, input);
        if (output == earlier_.outputs.end()) {
            if (!input.variables.layout_item("location"_sym)) report_missing(input, false);
        } else if (earlier_.written_token(declaration_of(*output)) == nullptr) {
            check_repair(input);
        } else if (!earlier_.use_of(name).is_written || !is_referenced(earlier_.written, name)) {
            Diagnostic& diagnostic =
                later_.report(declaration_of(input),
                              warning(Rule::MissingVarying, {},
                                      Message("`{}` is read here, but the {} stage never writes it",
                                              name.text(), earlier_name_)));
            earlier_.relate(diagnostic, declaration_of(*output), "it is declared here");
            diagnostic.cause = "inputs of " + diagnostic.place.file;
            // As sunlight in the Nether: the author has switched it off, and Iris makes it zero.
            if (!has_assignment(earlier_, name)) return;
            diagnostic.severity = Severity::Note;
            diagnostic.help = "the line that would is switched off, so Iris makes it zero";
        }
    }

    /// Mesa pairs a varying that has a location by that alone.
    void check_locations(const GlobalVariable& output, const GlobalVariable& input) const {
        const auto location_of = [](const GlobalVariable& varying) {
            const Node item = varying.variables.layout_item("location"_sym);
            return item && item.first() ? spell(item.first().tokens()) : "";
        };
        const std::string given = location_of(output);
        const std::string taken = location_of(input);
        const auto is_at_taken = [&](const GlobalVariable& each) {
            return location_of(each) == taken;
        };
        if (given == taken ||
            (!taken.empty() && std::ranges::any_of(earlier_.outputs, is_at_taken)))
            return;
        const bool are_numbers = parse_integer(trim(given)) && parse_integer(trim(taken));
        if (!are_numbers && (later_.version < 420 || (!given.empty() && !taken.empty()))) return;
        Diagnostic& diagnostic = later_.report(
            declaration_of(input),
            error(Rule::LinkMismatch, {},
                  Message("`{}` does not have the same `location` here as in the {} stage",
                          input.declarator.symbol().text(), earlier_name_),
                  "only NVIDIA's driver then pairs them by name; give both the same location, or "
                  "neither"));
        earlier_.relate(diagnostic, declaration_of(output), "the other declaration is here");
    }

    /// Iris has added the output, or replaced one of another type.
    void check_repair(const GlobalVariable& input) const {
        const Symbol name = input.declarator.symbol();
        const Site site = find_declaration(earlier_.written, name);
        if (site.item == no_index) return report_missing(input, true);
        const Item& item = earlier_.written.items[site.item];
        if (item->kind != NodeKind::Variables || item->root().first().symbol() == input.type())
            return;
        later_
            .report(
                declaration_of(input),
                warning(Rule::VaryingType, {},
                        Message("`{}` is a `{}` here and a `{}` in the {} stage", name.text(),
                                input.type().text(), item->root().first().symbol().text(),
                                earlier_name_),
                        "Iris converts it, and OptiFine fails to link; give both the same type"))
            .related.push_back(
                {"it is declared here", place_of(earlier_.written, site, earlier_.pack.sources)});
    }

    void report_missing(const GlobalVariable& input, bool is_repaired) const {
        const std::string_view name = input.declarator.symbol().text();
        Suggestion nearest(name);
        for (const GlobalVariable& output : earlier_.outputs) {
            const bool is_spare = !later_.use_of(output.declarator.symbol()).is_used &&
                                  earlier_.written_token(declaration_of(output)) != nullptr;
            if (is_spare) nearest.consider(output.declarator.symbol().text());
        }
        Diagnostic& diagnostic = later_.report(
            declaration_of(input),
            warning(Rule::MissingVarying, {},
                    Message("`{}` is read here, but the {} stage has no such output, so it is {}",
                            name, earlier_name_, is_repaired ? "always zero" : "undefined"),
                    nearest.question()));
        if (!is_repaired && is_strict_ && later_.version >= 420)
            diagnostic.severity = Severity::Error;
        if (nearest.best().empty()) diagnostic.cause = "inputs of " + diagnostic.place.file;
    }

    void check_qualifiers(const GlobalVariable& output, const GlobalVariable& input,
                          bool is_used) const {
        if (later_.tree.stage != Stage::Fragment ||
            std::min(earlier_.version, later_.version) >= 440)
            return;
        const Symbol given = interpolation_of(output);
        const Symbol taken = interpolation_of(input);
        const auto is_smooth = [](Symbol qualifier) {
            return !qualifier || qualifier == "smooth"_k;
        };
        const bool matters_everywhere = is_used && (given == "flat"_k || taken == "flat"_k);
        Symbol lone;
        if (given != taken && (is_strict_ || matters_everywhere)) {
            lone = is_smooth(given) && taken ? taken : given;
        } else if (is_strict_ && later_.version < 420 &&
                   output.variables.has_qualifier("invariant"_k) !=
                       input.variables.has_qualifier("invariant"_k)) {
            lone = "invariant"_k;
        }
        if (!lone) return;
        Diagnostic& diagnostic = later_.report(
            declaration_of(input),
            error(Rule::LinkMismatch, {},
                  Message("`{}` is `{}` in only one of the {} and fragment stages",
                          input.declarator.symbol().text(), lone.text(), earlier_name_),
                  "give both declarations the same qualifiers"));
        if (lone == "flat"_k && (!given || !taken)) {
            const StageView& stage = given ? later_ : earlier_;
            const GlobalVariable& plain = given ? input : output;
            const Symbol storage = stage.tree.items[plain.item]->storage;
            // An integer can only be flat. Of a float, either stage may be the one that is right.
            if (const auto place =
                    stage.code_of(plain.item).place_of(plain.variables.find_qualifier(storage)))
                diagnostic.offer(
                    "add `flat`", {insert_before(*place, "flat ")},
                    type_named(input.type()).is_integer() ? Safety::Safe : Safety::Unsafe);
        }
        earlier_.relate(diagnostic, declaration_of(output), "the other declaration is here");
    }

    void check_block(std::uint32_t index) const {
        const Item& block = later_.tree.items[index];
        const Symbol name = block->root().symbol();

        if (block->storage != "in"_k || !later_.uses_any_of(block) ||
            name.text().starts_with("gl_") || block->mentions_name("location"_sym))
            return;
        if (earlier_.find_block("out"_k, name) != no_index) return;
        Diagnostic& diagnostic = later_.report(
            {index, block->root().token()},
            warning(Rule::MissingVarying, {},
                    Message("the block `{}` is read here, but the {} stage has no such output",
                            name.text(), earlier_name_)));
        if (is_strict_ || later_.version >= 440) diagnostic.severity = Severity::Error;
    }

    /// Counts them tightly packed, so that what fails here fails on every driver.
    void count_components(const GlobalVariable& input, int& components) const {
        const int limit = later_.target.limits.varying_components;
        const auto type = numeric_type(input.type());
        if (!type || components > limit) return;
        const int rows = type->rank == 2 ? input.type().text().back() - '0' : 1;
        components += type->columns * rows * known_length(input);
        if (components <= limit) return;
        later_.report(
            declaration_of(input),
            error(Rule::TargetLimit, {},
                  Message("`{}` takes this stage's inputs past the limit of {} components",
                          input.declarator.symbol().text(), limit)));
    }

    const StageView& earlier_;
    const StageView& later_;
    std::string_view earlier_name_;
    bool is_strict_;
};

}  // namespace

void check_stage_interface(const StageView& earlier, const StageView& later) {
    Interface(earlier, later).check();
}

}  // namespace shaderpack
