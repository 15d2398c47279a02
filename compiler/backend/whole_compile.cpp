#include "compiler/backend/whole_compile.h"

#include <algorithm>

#include "compiler/backend/tolerance.h"
#include "compiler/preprocess/scanner.h"
#include "compiler/source/text.h"
#include "compiler/syntax/live_code.h"
#include "compiler/syntax/printer.h"

namespace shaderpack {
namespace {

using Phase = CompilerError::Phase;

/// glslang reports this, and then crashes at the member's first use if it carries on.
bool has_const_member(const Item& item) {
    return std::any_of(item->names.begin(), item->names.end(), [&](const Name& name) {
        const bool is_const_block =
            item->kind == NodeKind::InterfaceBlock && item->root().has_qualifier("const"_k);
        return name.role == Name::Role::DeclaresMember &&
               (is_const_block || item->node(name.owner).has_qualifier("const"_k));
    });
}

/// The first line, from `line` on, that ends a statement or starts a block.
std::size_t end_of_statement(std::string_view text, std::size_t line) {
    const std::vector<std::string_view> lines = split(text, '\n');
    while (line < lines.size() && lines[line - 1] != ";" && lines[line - 1] != "{") ++line;
    return line;
}

std::vector<PlacedToken> all_tokens(const StageTree& tree) {
    std::vector<PlacedToken> tokens;
    for (std::uint32_t item = 0; item < tree.items.size(); ++item) {
        for (std::uint32_t token = 0; token < tree.items[item]->tokens.size(); ++token)
            tokens.push_back({tree.items[item]->tokens[token], {item, token}});
    }
    return tokens;
}

/// glslang reports lines but not columns, so each token gets a line of its own.
GlslangSource token_by_line(const StageTree& tree, std::span<const PlacedToken> tokens) {
    std::string text = print_header(tree);
    for (const PlacedToken& token : tokens) (text += token.symbol.text()) += '\n';
    return {std::move(text), tree.stage, can_carry_on(tree), tree.tolerated};
}

/// `shader` was compiled from `text`, which `token_by_line` made of `tokens`.
StageErrors place_errors(const GlslangProgram& shader, std::string_view text, const StageTree& tree,
                         std::span<const PlacedToken> tokens) {
    StageErrors result{{}, shader.stopped_early()};
    if (shader.errors().empty()) return result;
    const std::size_t header_lines = std::count(text.begin(), text.end(), '\n') - tokens.size();
    std::size_t excused_lines = 0;
    std::size_t garbled_lines = 0;
    for (const GlslangError& error : shader.errors()) {
        if (!result.stopped_early && excuses_statement(error, tree.tolerated))
            excused_lines = end_of_statement(text, error.line);
        if (error.line != 0 && error.line <= excused_lines) continue;
        // After an unknown letter glslang takes the swizzle's size from uninitialised memory, so
        // its complaints about types in the rest of that statement would differ from run to run.
        if (error.line != 0 && error.line <= garbled_lines && !has_text(error.text, "undeclared"))
            continue;
        if (!result.stopped_early && has_text(error.text, "unknown swizzle"))
            garbled_lines = end_of_statement(text, error.line);
        CompilerError placed{Phase::Header, tree.stage, {}, error.subject, error.text};
        if (error.line <= header_lines) {
            placed.site.token =
                error.line > 1 && error.line <= tree.extensions.size() + 1 ? error.line - 1 : 0;
        } else {
            placed.phase = Phase::Compile;
            const std::size_t index = error.line - header_lines - 1;
            if (index < tokens.size()) placed.site = tokens[index].site;
        }
        result.errors.push_back(std::move(placed));
    }
    return result;
}

/// The linker gives no line, so its error goes to the last global that it names, in the last stage
/// that declares it.
CompilerError place_link_error(const GlslangError& error, std::span<const StageTree> stages) {
    CompilerError placed{Phase::Link, stages.back().stage, {}, "", error.text};
    const std::size_t details = error.text.find('\n');
    std::string words = details == std::string::npos ? "" : error.text.substr(details);
    std::replace(words.begin(), words.end(), '"', ' ');
    for (const Token& word : scan_fragment(words.substr(0, words.find('\n', 1)))) {
        for (const StageTree& tree : stages) {
            const Site site = find_declaration(tree, word.symbol);
            if (site.item == no_index) continue;
            placed.stage = tree.stage;
            placed.site = site;
            placed.subject = word.symbol.text();
        }
    }
    return placed;
}

bool is_array(const Item& variable) {
    return variable->kind == NodeKind::Variables && contains(variable->tokens, "["_k);
}

/// NVIDIA's linker compares only the inputs that are read, and the loose uniforms that both stages
/// read. Below GLSL 440 it also lets one value feed an array.
bool is_passed_by_loose_linker(const CompilerError& error, std::span<const StageTree> stages) {
    if (!stages.back().tolerated.has(Construct::LooseInterface) || error.site.item == no_index)
        return false;
    const auto tree = std::ranges::find(stages, error.stage, &StageTree::stage);
    const Item& item = tree->items[error.site.item];
    if (item->kind == NodeKind::InterfaceBlock) {
        const auto reader = item->storage == "out"_k ? tree + 1 : tree;
        if (reader == stages.end()) return false;
        const Site block = find_declaration(*reader, item->root().symbol());
        return block.item != no_index && reader->items[block.item]->storage == "in"_k &&
               !LiveCode(*reader).has(block.item);
    }
    const Symbol name = Symbol::intern(error.subject);
    const auto reads_it = [&](const StageTree& each) { return LiveCode(each).uses(name); };
    if (item->storage == "uniform"_k) return std::ranges::count_if(stages, reads_it) < 2;
    if (item->storage != "in"_k || tree == stages.begin()) return false;
    const Site output = find_declaration(tree[-1], name);
    return !reads_it(*tree) ||
           (tree->stage == Stage::Fragment && tree->version < 440 && is_array(item) &&
            output.item != no_index && !is_array(tree[-1].items[output.item]));
}

}  // namespace

bool can_carry_on(const StageTree& tree) {
    return std::ranges::none_of(tree.items, has_const_member);
}

StageErrors compile_stage(const StageTree& tree) {
    const std::vector<PlacedToken> tokens = all_tokens(tree);
    const GlslangSource source = token_by_line(tree, tokens);
    GlslangProgram shader(source);
    StageErrors result = place_errors(shader, source.text, tree, tokens);
    if (!result.errors.empty()) return result;
    for (const GlslangError& error : shader.link())
        result.errors.push_back(place_link_error(error, {&tree, 1}));
    return result;
}

StageErrors compile_part(const StageTree& tree, std::span<const PlacedToken> tokens) {
    const GlslangSource source = token_by_line(tree, tokens);
    return place_errors(GlslangProgram(source), source.text, tree, tokens);
}

std::vector<CompilerError> compile_program(std::span<const StageTree> stages) {
    std::vector<CompilerError> errors;
    for (const StageTree& tree : stages) {
        for (CompilerError& error : compile_stage(tree).errors) errors.push_back(std::move(error));
    }
    if (!errors.empty() || stages.size() == 1) return errors;

    std::vector<GlslangSource> sources;
    for (const StageTree& tree : stages) sources.push_back(token_by_line(tree, all_tokens(tree)));
    for (const GlslangError& error : GlslangProgram(sources).link())
        errors.push_back(place_link_error(error, stages));
    std::erase_if(errors, [&](const CompilerError& error) {
        return is_passed_by_loose_linker(error, stages);
    });
    return errors;
}

}  // namespace shaderpack
