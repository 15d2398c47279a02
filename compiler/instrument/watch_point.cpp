#include "compiler/instrument/watch_point.h"

#include <fmt/core.h>

#include "compiler/instrument/runtime.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// Where the expressions can go. Of several, the least is best.
struct Opening {
    enum class Kind : std::uint8_t { Starts, Spans, ClosesBlock };

    Kind kind;
    std::uint32_t offset;
    bool is_in_block;  ///< Otherwise it is the whole body of a branch or loop.

    auto operator<=>(const Opening&) const = default;
};

class OpeningSearch {
public:
    OpeningSearch(const WatchPoint& point, const SourceMap& sources)
        : point_(point), sources_(sources) {}

    void search(const StageTree& tree, const Item& item) {
        for (std::uint32_t index = 0; index < item->nodes.size(); ++index) {
            const Node parent = item->node(index);
            if (parent.kind() < NodeKind::Block || parent.kind() > NodeKind::DoWhile) continue;
            const bool is_block = parent.kind() == NodeKind::Block;
            if (is_block)
                consider(tree, item, {parent.end_token() - 1, parent.end_token()},
                         Opening::Kind::ClosesBlock, true);
            for (const Node child : parent) {
                const NodeKind kind = child.kind();
                const bool is_simple = kind == NodeKind::Variables ||
                                       kind == NodeKind::Expression || kind == NodeKind::Jump;
                const bool is_compound = kind == NodeKind::If || kind == NodeKind::Switch ||
                                         (kind >= NodeKind::For && kind <= NodeKind::DoWhile);
                const bool is_header =
                    (parent.kind() == NodeKind::For || parent.kind() == NodeKind::While) &&
                    child.next();
                if ((!is_simple && !is_compound) || is_header) continue;
                consider(
                    tree, item,
                    {child.first_token(), is_simple ? child.end_token() : child.first_token() + 1},
                    Opening::Kind::Starts, is_block);
            }
        }
    }

    std::optional<Opening> best;
    const SourceFile* file = nullptr;

private:
    Location location_of(const StageTree& tree, const Item& item, std::uint32_t token) const {
        const std::uint32_t origin = item.origin(token);
        // What the loader adds to a function takes its place from a neighbour.
        const bool is_written =
            origin != no_index && (item->tokens[token] == tree.source->tokens[origin].symbol ||
                                   tree.source->tokens[origin].symbol.is_word());
        const Location location =
            is_written ? tree.source->site_of(tree.source->tokens[origin]) : Location();
        return location && sources_.file_at(location).path() == point_.file ? location : Location();
    }

    void consider(const StageTree& tree, const Item& item, TokenRange tokens, Opening::Kind kind,
                  bool is_in_block) {
        const Location start = location_of(tree, item, tokens.begin);
        if (!start) return;
        const Place first = sources_.place(start, 0);
        const std::uint32_t last_line =
            sources_.place(location_of(tree, item, tokens.end - 1), 0).line;
        if (point_.line < first.line || point_.line > std::max(first.line, last_line)) return;
        const Opening opening{first.line == point_.line ? kind : Opening::Kind::Spans, first.offset,
                              is_in_block};
        if (!best || opening < *best) best = opening;
        file = &sources_.file_at(start);
    }

    const WatchPoint& point_;
    const SourceMap& sources_;
};

bool is_watched(const StageTree& tree) {
    return is_mentioned(tree, "shaderpack_watch"_sym);
}

/// `shaderpack_watch` for every scalar, vector and matrix.
std::string watch_overloads() {
    struct Family {
        std::string_view scalar, prefix, to_bits;
        Scalar kind;
    };
    constexpr Family families[] = {{"float", "", "floatBitsToUint", Scalar::Float},
                                   {"int", "i", "", Scalar::Int},
                                   {"uint", "u", "", Scalar::Uint},
                                   {"bool", "b", "", Scalar::Bool}};
    std::string code;
    for (const auto& [scalar, prefix, to_bits, kind] : families) {
        for (int size = 1; size <= 4; ++size) {
            code += fmt::format(
                "bool shaderpack_watch({} a, uint what) {{ shaderpack_record(shaderpack_place(), "
                "what + {}u, uvec4({}(a){})); return false; }}",
                size == 1 ? std::string(scalar) : fmt::format("{}vec{}", prefix, size),
                size + (static_cast<int>(kind) << 6), to_bits,
                std::string_view(", 0, 0, 0").substr(0, 3 * (4 - size)));
        }
    }
    for (int columns = 2; columns <= 4; ++columns) {
        for (int rows = 2; rows <= 4; ++rows) {
            code += fmt::format("bool shaderpack_watch(mat{}x{} a, uint what) {{", columns, rows);
            for (int column = 0; column < columns; ++column)
                code += fmt::format("shaderpack_watch(a[{}], what + {}u);", column, columns << 3);
            code += "return false; }";
        }
    }
    return code;
}

/// Which invocation this is, and how many pixels it lies from the one that is watched.
std::string place_functions(Stage stage) {
    const auto define = [](std::string_view place, std::string_view away) {
        return fmt::format(
            "uvec2 shaderpack_place() {{ return uvec2({}); }} void shaderpack_finish() {{ "
            "shaderpack_leave(shaderpack_place(), {}); }}",
            place, away);
    };
    switch (stage) {
        case Stage::Fragment: return define("gl_FragCoord.xy", "0.0f");
        case Stage::Compute:
            return define("gl_GlobalInvocationID.xy",
                          "distance(vec2(gl_GlobalInvocationID.xy), vec2(shaderpack_target.xy)) + "
                          "float(gl_GlobalInvocationID.z)");
        case Stage::Vertex:
            return define(
                "gl_VertexID, 0",
                "gl_Position.w > 0.0f ? distance((gl_Position.xy / gl_Position.w * 0.5f + 0.5f) * "
                "vec2(shaderpack_target.zw), vec2(shaderpack_target.xy)) : 1e9f");
        case Stage::Geometry: return define("gl_PrimitiveIDIn, 0", "0.0f");
        default: return define("gl_PrimitiveID, 0", "0.0f");
    }
}

}  // namespace

std::optional<std::string> text_with_watch(std::span<const StageTree> lowered,
                                           const WatchPoint& point, const SourceMap& sources) {
    OpeningSearch search(point, sources);
    for (const StageTree& tree : lowered) {
        for (const Item& item : tree.items) {
            if (item->kind == NodeKind::Function && item.first_token != no_index)
                search.search(tree, item);
        }
    }
    if (!search.best) return std::nullopt;
    std::vector<std::string> calls;
    for (const std::string& expression : point.expressions) {
        calls.push_back(
            fmt::format("shaderpack_watch(({}), {}u)", expression, calls.size() << 10U));
        std::ranges::replace_if(calls.back(), is_blank, ' ');
    }
    const std::string watch = join(calls, " || ");
    return std::string(search.file->text())
        .insert(search.best->offset,
                search.best->is_in_block ? watch + "; " : fmt::format("if ({}) ; else ", watch));
}

std::optional<Stage> watched_stage(std::span<const StageTree> lowered) {
    const auto last = std::find_if(lowered.rbegin(), lowered.rend(), is_watched);
    return last != lowered.rend() ? std::optional(last->stage) : std::nullopt;
}

InstrumentedProgram add_watch_report(std::span<const StageTree> lowered, SyntaxStore& store) {
    InstrumentedProgram program{.writes_storage = writes_storage(lowered)};
    for (StageTree tree : lowered) {
        if (tree.stage == watched_stage(lowered)) {
            for (Item& item : tree.items) {
                if (item->kind != NodeKind::Function || item->function != "main"_k) continue;
                item = store.rewrite(item, 0, tree.keywords,
                                     [&](const Declaration& main, Edits& edits) {
                                         frame_main(main, "", "shaderpack_finish();", edits, store);
                                     });
            }
            add_first(tree, runtime_glsl("watch") + watch_overloads(), store);
            add_last(tree, place_functions(tree.stage), store);
            program.shaders.push_back(
                companion_of(tree,
                             fmt::format("const bool shaderpack_is_fragment = {};",
                                         tree.stage == Stage::Fragment) +
                                 runtime_glsl("watch_report"),
                             true, store));
        } else if (is_watched(tree)) {
            add_first(tree,
                      "void shaderpack_record(uvec2 at, uint what, uvec4 value) {} uvec2 "
                      "shaderpack_place() { return uvec2(0); }" +
                          watch_overloads(),
                      store);
        }
        program.shaders.push_back(std::move(tree));
    }
    return program;
}

}  // namespace shaderpack
