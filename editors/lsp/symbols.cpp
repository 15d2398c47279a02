#include "editors/lsp/symbols.h"

#include <algorithm>

#include "compiler/source/text.h"
#include "compiler/syntax/signatures.h"
#include "editors/lsp/protocol.h"

namespace shaderpack::lsp {
namespace {

/// An editor asks again as the query grows.
constexpr std::size_t most_workspace_symbols = 500;

/// As the protocol numbers them.
enum class OutlineKind : std::uint8_t {
    Module = 2,
    Field = 8,
    Function = 12,
    Variable = 13,
    Constant = 14,
    Struct = 23
};

struct Outlined {
    std::string name;
    OutlineKind kind;
    std::string detail;
    Range whole;
    Range own;
    std::vector<Outlined> members;
};

using Wanted = std::function<bool(std::string_view name)>;

void outline_item(Analysis& analysis, const StageTree& tree, const Item& item,
                  const Wanted& is_wanted, std::vector<Outlined>& outline) {
    const auto range_of = [&](std::size_t token) {
        const Token& written = tree.source->tokens[item.first_token + token];
        return analysis.texts.span_of(written.location, written.symbol.text().size()).range;
    };
    const auto add = [&](std::vector<Outlined>& list, std::size_t token, OutlineKind kind,
                         std::string detail) {
        const std::string_view name = item->tokens[token].text();
        if (!is_wanted(name)) return;
        const Range own = range_of(token);
        const Range whole = kind == OutlineKind::Field
                                ? own
                                : Range{range_of(0).start, range_of(item->tokens.size() - 1).end};
        list.push_back({std::string(name), kind, std::move(detail), whole, own});
    };
    if (item->error) {
        // With all its branches at once a function may not parse, but it starts like one.
        if (item->tokens.size() > 2 && item->tokens[1].kind() == SymbolKind::Identifier &&
            item->tokens[2] == "("_k)
            add(outline, 1, OutlineKind::Function, "");
        return;
    }
    if (item->function) {
        if (item->kind == NodeKind::Function && is_wanted(item->function.text()))
            add(outline, item->root().token(), OutlineKind::Function,
                signature_of(*item.syntax).parameter_types());
        return;
    }
    const std::size_t first = outline.size();
    for (const Name& name : item->names) {
        const std::string type(
            name.owner != no_index ? item->node(name.owner).first().symbol().text() : "");
        if (name.role == Name::Role::DeclaresMember) {
            add(outline.size() > first && outline[first].kind == OutlineKind::Struct
                    ? outline[first].members
                    : outline,
                name.token, OutlineKind::Field, type);
        } else if (name.role == Name::Role::DeclaresStruct ||
                   name.role == Name::Role::DeclaresBlock) {
            add(outline, name.token, OutlineKind::Struct, "");
        } else if (name.role == Name::Role::DeclaresVariable) {
            add(outline, name.token,
                item->storage == "const"_k ? OutlineKind::Constant : OutlineKind::Variable, type);
        }
    }
}

void outline_properties(const Text& text, const Wanted& is_wanted, std::vector<Outlined>& outline) {
    for (const std::string_view line : text.index.lines()) {
        const std::string_view key = trim(line.substr(0, line.find('=')));
        const bool is_uniform = key.starts_with("uniform.") || key.starts_with("variable.");
        const bool is_menu = (key.starts_with("screen.") && !key.ends_with(".columns")) ||
                             key.starts_with("profile.");
        const std::string_view name = is_uniform ? key.substr(key.rfind('.') + 1) : key;
        if ((is_uniform || is_menu) && !name.empty() && is_wanted(name))
            outline.push_back({printable(name),
                               is_uniform ? OutlineKind::Variable : OutlineKind::Module, "",
                               text.index.range_of(line), text.index.range_of(name)});
    }
}

std::vector<Outlined> outline_of(Analysis& analysis, const std::string& path,
                                 const Wanted& is_wanted) {
    std::vector<Outlined> outline;
    if (path == "shaders/shaders.properties")
        outline_properties(analysis.texts.get(path), is_wanted, outline);
    const GraphFile* file = analysis.pack.graph.find(path);
    if (file == nullptr || !file->lexed) return outline;
    const StageTree& tree = analysis.stages.as_written(*file);
    for (const Item& item : tree.items) outline_item(analysis, tree, item, is_wanted, outline);
    for (const Step& step : file->lexed->steps) {
        if (step.kind != Step::Kind::Define || !is_wanted(step.macro->name.text())) continue;
        const std::string_view name = step.macro->name.text();
        const Range own =
            analysis.texts.span_of(file->lexed->tokens_of(step)[0].location, name.size()).range;
        outline.push_back({std::string(name), OutlineKind::Constant,
                           step.macro->option == Macro::Option::None ? "macro" : "option", own,
                           own});
    }
    std::ranges::sort(outline, {}, &Outlined::own);
    return outline;
}

Json nested_json(const std::vector<Outlined>& outline) {
    Json list = Json::array();
    for (const auto& [name, kind, detail, whole, own, members] : outline) {
        list.push_back({{"name", name},
                        {"kind", kind},
                        {"detail", detail},
                        {"range", whole},
                        {"selectionRange", own}});
        if (!members.empty()) list.back()["children"] = nested_json(members);
    }
    return list;
}

void add_flat(const std::vector<Outlined>& outline, const std::string& uri,
              const std::string& container, Json& list) {
    for (const Outlined& each : outline) {
        list.push_back({{"name", each.name},
                        {"kind", each.kind},
                        {"location", {{"uri", uri}, {"range", each.own}}}});
        if (!container.empty()) list.back()["containerName"] = container;
        add_flat(each.members, uri, each.name, list);
    }
}

}  // namespace

Json document_symbols(Analysis& analysis, const std::string& path, bool nested,
                      const UriOf& uri_of) {
    const std::vector<Outlined> outline =
        outline_of(analysis, path, [](std::string_view) { return true; });
    if (nested) return nested_json(outline);
    Json list = Json::array();
    add_flat(outline, uri_of(path), "", list);
    return list;
}

void add_workspace_symbols(Analysis& analysis, std::string_view query, const UriOf& uri_of,
                           Json& list) {
    const std::string letters = to_lower(query);
    const Wanted has_run = [&](std::string_view name) { return has_text(to_lower(name), letters); };
    const Wanted is_scattered = [&](std::string_view name) {
        std::size_t found = 0;
        for (const char c : name)
            found += found < letters.size() && (c | 0x20) == (letters[found] | 0x20) ? 1 : 0;
        return found == letters.size() && !has_run(name);
    };
    // The closer matches first, so that they are not the ones left out.
    for (const Wanted* is_wanted : {&has_run, &is_scattered}) {
        for (const std::string_view name : analysis.pack.files.below("shaders")) {
            if (list.size() >= most_workspace_symbols) return;
            const std::string path(name);
            if (const auto outline = outline_of(analysis, path, *is_wanted); !outline.empty())
                add_flat(outline, uri_of(path), "", list);
        }
    }
}

}  // namespace shaderpack::lsp
