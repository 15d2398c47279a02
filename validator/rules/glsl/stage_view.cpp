#include "validator/rules/glsl/stage_view.h"

#include <algorithm>

#include <fmt/core.h>

#include "compiler/source/text.h"
#include "compiler/syntax/names.h"

namespace shaderpack {

namespace {

Node first_parameter(const Declaration& function) {
    const Node first = function.root().first().first().next();
    return first && first.first().symbol() != "void"_k ? first : Node();
}

bool fits_parameters(const Declaration& callee, Node call) {
    Node parameter = first_parameter(callee);
    Node argument = call.first();
    for (; parameter && argument; ++parameter) ++argument;
    return !parameter && !argument;
}

Node argument_for(const Declaration& callee, Node parameter, Node call) {
    Node argument = call.first();
    for (Node each = first_parameter(callee); argument && each != parameter; ++each) ++argument;
    return argument;
}

}  // namespace

StageView::StageView(const ProgramContext& context, std::size_t index, RuleMemory& memory,
                     Diagnostics& diagnostics)
    : pack(context.pack),
      program(context.program),
      target(pack.environment.target),
      tree(context.lowered[index]),
      written(*context.written[index]->tree),
      version(program.patches[0].has(Patch::Colorwheel)
                  ? target.gl
                  : std::max(written.version, target.loader->limits.least_glsl)),
      globals_(memory.globals[static_cast<std::size_t>(tree.stage)]),
      diagnostics_(diagnostics) {
    find_uses();
    for (std::uint32_t item = 0; item < tree.items.size(); ++item) list(item, memory);
}

void StageView::find_uses() {
    globals_.clear();
    globals_["main"_k].is_used = true;
    // Backwards, since a name is declared before its uses. Only a prototype needs another round.
    for (std::size_t known = 0; known != globals_.keys().size();) {
        known = globals_.keys().size();
        bool has_prototype = false;
        for (auto index = static_cast<std::uint32_t>(tree.items.size()); index-- > 0;) {
            const Declaration& declaration = *tree.items[index].syntax;
            bool is_used = false;
            for (const Symbol name : declaration.declares) {
                if (!globals_.get(name).is_used) continue;
                globals_[name].item = index;
                is_used = true;
            }
            if (!is_used) continue;
            has_prototype |= declaration.kind == NodeKind::Prototype;
            for (const Symbol name : declaration.uses) globals_[name].is_used = true;
        }
        if (!has_prototype) return;
    }
}

void StageView::list(std::uint32_t index, RuleMemory& memory) {
    const Declaration& declaration = *tree.items[index].syntax;
    const Symbol storage = declaration.storage;
    if (declaration.kind == NodeKind::Function) {
        std::unique_ptr<FunctionNotes>& notes = memory.functions[declaration.shape_hash];
        if (!notes) notes = std::make_unique<FunctionNotes>(take_notes(declaration));
        functions.push_back(
            {index, &declaration, notes.get(), use_of(declaration.function).is_used});
        if (!functions.back().can_run) return;
        for (const Symbol name : notes->written_globals) {
            globals_[name].is_written = true;
            globals_[name].is_written_outside_main |= declaration.function != "main"_k;
        }
    } else if (declaration.kind == NodeKind::InterfaceBlock) {
        blocks.push_back(index);
    } else if (declaration.kind == NodeKind::Variables && storage != "const"_k) {
        auto& variables = storage == "uniform"_k ? uniforms
                          : storage == "in"_k    ? inputs
                          : storage == "out"_k   ? outputs
                                                 : others;
        const Node root = declaration.root();
        for (Node declarator = root.first().next(); declarator; ++declarator)
            variables.push_back({index, root, declarator});
    }
}

GlobalVariable StageView::variable(Symbol global) const {
    const std::uint32_t item = use_of(global).item;
    if (item == no_index || tree.items[item]->kind != NodeKind::Variables) return {};
    const Node root = tree.items[item]->root();
    for (Node declarator = root.first().next(); declarator; ++declarator) {
        if (declarator.symbol() == global) return {item, root, declarator};
    }
    return {};
}

std::uint32_t StageView::find_block(Symbol storage, Symbol name) const {
    const auto found = std::ranges::find_if(blocks, [&](std::uint32_t item) {
        return tree.items[item]->storage == storage && tree.items[item]->root().symbol() == name;
    });
    return found != blocks.end() ? *found : no_index;
}

std::vector<const Declaration*> StageView::overloads_of(Symbol function) const {
    std::vector<const Declaration*> overloads;
    for (const Function& each : functions) {
        if (each.syntax->function == function) overloads.push_back(each.syntax);
    }
    return overloads;
}

std::vector<std::pair<const StageView::Function*, Node>> StageView::arguments_for(
    const Declaration& callee, Node parameter) const {
    std::vector<std::pair<const Function*, Node>> arguments;
    for (const Code call : calls_of(callee)) {
        if (const Node argument = argument_for(callee, parameter, call.node))
            arguments.emplace_back(call.function, argument);
    }
    return arguments;
}

std::vector<Code> StageView::calls_of(const Declaration& callee) const {
    std::vector<Code> calls;
    for (const Function& caller : functions) {
        if (!caller.can_run || !caller.syntax->name_filter.may_have(callee.function) ||
            !contains(caller.syntax->uses, callee.function))
            continue;
        for (std::uint32_t index = 0; index < caller.syntax->nodes.size(); ++index) {
            const Node call = caller.syntax->node(index);
            if (call.kind() == NodeKind::Call && call.symbol() == callee.function &&
                fits_parameters(callee, call))
                calls.push_back({&caller, call});
        }
    }
    return calls;
}

std::vector<Code> StageView::sources_of(Code name) const {
    std::vector<Code> met = {name};
    std::vector<Code> sources;
    for (std::size_t i = 0; i < met.size(); ++i) {
        const Code code = met[i];
        if (code.node.kind() != NodeKind::Name) continue;
        if (code.name().local == no_index) sources.push_back(code);
        if (!code.parameter()) continue;
        for (const Code call : calls_of(*code.function->syntax)) {
            const Code passed{call.function, code.passed_by(call)};
            if (passed.node && std::ranges::count(met, passed.site(), &Code::site) == 0)
                met.push_back(passed);
        }
    }
    return sources;
}

bool StageView::writes_argument(Node call, Node variable) const {
    const std::vector<const Declaration*> overloads = overloads_of(call.symbol());
    for (const Declaration* callee : overloads) {
        if (!fits_parameters(*callee, call)) continue;
        Node parameter = first_parameter(*callee);
        for (Node argument = call.first(); argument; ++argument, ++parameter) {
            if (variable_of(argument) == variable &&
                (parameter.has_qualifier("out"_k) || parameter.has_qualifier("inout"_k)))
                return true;
        }
    }
    // A built-in's outputs come after its first argument. A struct's constructor has none.
    return use_of(call.symbol()).item == no_index && variable_of(call.first()) != variable;
}

Node Code::parameter() const {
    if (!node || node.kind() != NodeKind::Name || name().local == no_index) return {};
    const Name& declared = function->syntax->names[name().local];
    return declared.role == Name::Role::DeclaresParameter ? function->syntax->node(declared.owner)
                                                          : Node();
}

Node Code::passed_by(Code call) const {
    const Node own = parameter();
    return own ? argument_for(*function->syntax, own, call.node) : Node();
}

const Token* StageView::written_token(Site site) const {
    const Item& item = tree.items[site.item];
    const std::uint32_t origin = item.origin(site.token);
    if (origin == no_index) return nullptr;
    // What the loader inserts stands for the punctuation beside it.
    const Token& token = tree.source->tokens[origin];
    return token.symbol.is_word() || token.symbol == item->tokens[site.token] ? &token : nullptr;
}

std::string StageView::spelling(Site site) const {
    std::string_view lowered = tree.items[site.item]->tokens[site.token].text();
    const Token* token = written_token(site);
    if (token != nullptr && token->symbol != "gl_FragData"_sym)
        return std::string(token->symbol.text());
    return consume(lowered, "iris_FragData") ? fmt::format("gl_FragData[{}]", lowered)
                                             : std::string(lowered);
}

Site StageView::site_of(const GlobalVariable& global) const {
    if (written_token(declaration_of(global)) != nullptr) return declaration_of(global);
    const Symbol name = global.declarator.symbol();
    for (const Function& function : functions) {
        if (!function.can_run || !function.syntax->mentions_name(name)) continue;
        for (const Name& each : function.syntax->names) {
            const Site site{function.item, each.token};
            if (function.syntax->tokens[each.token] == name && written_token(site) != nullptr)
                return site;
        }
    }
    return declaration_of(global);
}

Diagnostic& StageView::report(Site site, Diagnostic diagnostic) const {
    point_at(diagnostic, tree, site, pack.sources);
    return diagnostics_.emplace_back(std::move(diagnostic));
}

void StageView::relate(Diagnostic& diagnostic, Site site, std::string message) const {
    diagnostic.related.push_back({std::move(message), place_of(tree, site, pack.sources)});
}

void StageView::report_construct(Construct construct, Site site, Diagnostic diagnostic) const {
    if (target.accepts(construct) && !target.warns_for_other_drivers) return;
    diagnostic.severity = target.accepts(construct) ? Severity::Warning : Severity::Error;
    report(site, std::move(diagnostic));
}

void StageView::report_construct(Construct construct, Site site, Diagnostic diagnostic,
                                 std::string title, std::vector<Edit> edits) const {
    diagnostic.offer(std::move(title), std::move(edits), Safety::Safe);
    report_construct(construct, site, std::move(diagnostic));
}

std::string image_format(Node variables) {
    const Node qualifiers = variables.qualifiers();
    if (!qualifiers) return {};
    for (const Node item : qualifiers) {
        if (!item.first()) return to_lower(item.symbol().text());
    }
    return {};
}

int known_length(const GlobalVariable& variable) {
    constexpr std::int64_t longest = 1 << 20;
    Node size = variable.declarator.child(NodeKind::ArraySize);
    if (!size) size = variable.variables.first().child(NodeKind::ArraySize);
    if (!size || !size.first() || size.first().symbol().kind() != SymbolKind::Integer) return 1;
    return static_cast<int>(
        std::clamp<std::int64_t>(leading_integer(size.first().symbol()), 1, longest));
}

}  // namespace shaderpack
