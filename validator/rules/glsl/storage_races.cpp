#include <deque>

#include <fmt/core.h>

#include "compiler/source/text.h"
#include "validator/rules/glsl/glsl_rules.h"
#include "validator/rules/glsl/loader_names.h"
#include "validator/rules/glsl/variation.h"

namespace shaderpack {
namespace {

/// Of the calls and variables that are followed from one access.
constexpr int deepest_access = 8;

struct StageAccesses;

/// A read or write of a storage buffer or an image.
struct Access {
    StageAccesses* stage;
    Code name;
    /// The members from the name on, without indices.
    std::vector<Symbol> members;
    Node index;      ///< The first, or the image's coordinate.
    Node statement;  ///< For a write: the assignment or call.
    bool reads = true;
};

struct StageAccesses {
    explicit StageAccesses(const StageView& viewed)
        : view(viewed), variation(viewed, [&viewed](Symbol name) {
              const std::string_view text = name.text();
              const std::uint32_t item = viewed.use_of(name).item;
              if (item != no_index) return viewed.tree.items[item]->storage == "in"_k;
              return has_text(text, "tomic") || text.starts_with("subgroup") ||
                     (text.starts_with("gl_") && !has_text(text, "WorkGroupSize") &&
                      !has_text(text, "NumWorkGroups"));
          }) {}

    const StageView& view;
    Variation variation;
};

/// Only an atomic that sums: the others are tested before they are tried, which is safe.
bool is_summing(Symbol function) {
    return function == "atomicAdd"_sym || function == "imageAtomicAdd"_sym;
}

/// The node that holds this one. Nodes come before their parents.
Node parent_of(const Declaration& syntax, Node node) {
    while (node.next()) ++node;
    for (std::uint32_t index = node.index() + 1; index < syntax.nodes.size(); ++index) {
        const Node other = syntax.node(index);
        if (other.first_token() <= node.first_token() && other.end_token() >= node.end_token())
            return other;
    }
    return {};
}

std::optional<Access> describe_access(StageAccesses& stage, Code name, bool is_image) {
    const Declaration& syntax = *name.function->syntax;
    Access access{&stage, name, {name.node.symbol()}};
    Node whole = name.node;
    Node user = parent_of(syntax, whole);
    for (; (user.kind() == NodeKind::Member || user.kind() == NodeKind::Index) &&
           user.first() == whole;
         whole = user, user = parent_of(syntax, whole)) {
        if (user.kind() == NodeKind::Member) access.members.push_back(user.symbol());
        if (user.kind() == NodeKind::Index && !access.index) access.index = whole.next();
    }
    const Symbol sign = user.symbol();
    const bool is_first = user.first() == whole;
    if (user.kind() == NodeKind::Length) return {};
    if (is_image) {
        if (sign != "imageLoad"_sym && sign != "texelFetch"_sym && sign != "imageStore"_sym &&
            !is_summing(sign))
            return {};
        access.index = whole.next();
    } else if (is_first && sign.text().starts_with("atomic") && !is_summing(sign)) {
        return {};
    }
    if (is_first && (user.kind() == NodeKind::Assignment || sign == "++"_k || sign == "--"_k ||
                     sign == "imageStore"_sym || is_summing(sign))) {
        access.statement = user;
        access.reads = user.kind() != NodeKind::Call && sign != "="_k;
    }
    return access;
}

/// The storage blocks' names that the stage may write, and its images.
void list_written_storage(const StageView& stage, std::vector<Symbol>& names) {
    const bool sums = stage.use_of("atomicAdd"_sym).is_used;
    for (const std::uint32_t block : stage.blocks) {
        if (stage.tree.items[block]->storage != "buffer"_k) continue;
        for (const Symbol name : stage.tree.items[block]->declares) {
            if (stage.use_of(name).is_written || (sums && stage.use_of(name).is_used))
                add_once(names, name);
        }
    }
    if (!stage.use_of("imageStore"_sym).is_used && !stage.use_of("imageAtomicAdd"_sym).is_used)
        return;
    for (const GlobalVariable& uniform : stage.uniforms) {
        if (stage.use_of(uniform.declarator.symbol()).is_used &&
            opaque_kind(uniform.type()) == Opaque::Image)
            add_once(names, uniform.declarator.symbol());
    }
}

/// colortexN for colorimgN, which is the same texture.
Symbol sampler_of(Symbol image) {
    std::string_view number = image.text();
    return consume(number, "colorimg") ? Symbol::intern(fmt::format("colortex{}", number))
                                       : Symbol();
}

void list_accesses(StageAccesses& stage, Symbol name, std::vector<Access>& accesses) {
    const bool is_image = bool(stage.view.variable(name).declarator);
    for (const StageView::Function& function : stage.view.functions) {
        if (!function.can_run || !function.syntax->mentions_name(name)) continue;
        for (std::uint32_t index = 0; index < function.syntax->nodes.size(); ++index) {
            const Code code{&function, function.syntax->node(index)};
            if (code.node.kind() != NodeKind::Name || code.node.symbol() != name ||
                code.name().local != no_index)
                continue;
            if (auto access = describe_access(stage, code, is_image))
                accesses.push_back(std::move(*access));
        }
    }
}

/// A condition and the way it goes, which is the same wherever it is spelt the same.
struct Premise {
    Hash text;
    bool holds;
    bool varies;
    bool singles_out;  ///< It tests for equality, as code does to leave a job to one invocation.

    bool operator==(const Premise&) const = default;
};

/// What holds on every way to some code.
std::vector<Premise> premises_of(StageAccesses& stage, Code code, int depth = 0) {
    std::optional<std::vector<Premise>> common;
    const std::vector<Code> calls = stage.view.calls_of(*code.function->syntax);
    for (const Code call : std::span(calls).first(
             depth < deepest_access ? std::min<std::size_t>(calls.size(), 2) : 0)) {
        const std::vector<Premise> own = premises_of(stage, call, depth + 1);
        if (!common) common = own;
        std::erase_if(*common, [&](const Premise& each) { return !contains(own, each); });
    }
    std::vector<Premise> premises = common.value_or(std::vector<Premise>());
    for (const Guard& guard : guards_of(code)) {
        const std::span<const Symbol> tokens = guard.condition.tokens();
        premises.push_back({hash_of(tokens), guard.holds,
                            stage.variation.varies({code.function, guard.condition}),
                            contains(tokens, guard.holds ? "=="_k : "!="_k) ||
                                contains(tokens, guard.holds ? "equal"_sym : "notEqual"_sym)});
    }
    return premises;
}

/// Looks through brackets, and through a local to the value that it is declared with.
Node plain_value(const StageView::Function& function, Node node) {
    for (int depth = 0; depth < deepest_access; ++depth) {
        const std::uint32_t local =
            node.kind() == NodeKind::Name ? Code{&function, node}.name().local : no_index;
        Node inner = node.kind() == NodeKind::Group ? node : Node();
        if (local != no_index && std::ranges::none_of(function.notes->writes, [&](Write write) {
                return write.local == local &&
                       function.syntax->node(write.node).kind() != NodeKind::Call;
            }))
            inner = function.syntax->node(function.syntax->names[local].declarator)
                        .child(NodeKind::Initializer);
        if (!inner) break;
        node = inner.first();
    }
    return node;
}

bool is_same_index(const Access& write, const Access& read, Node index) {
    const Node written = plain_value(*write.name.function, write.index);
    const auto names =
        write.name.function->syntax->names_in({written.first_token(), written.end_token()});
    // Another function's locals are other values, whatever they are called.
    return std::ranges::equal(written.tokens(), plain_value(*read.name.function, index).tokens()) &&
           (write.name.function == read.name.function ||
            std::ranges::all_of(names, [](const Name& name) { return name.local == no_index; }));
}

/// Whether the read is a few elements from what its own invocation writes. A long way off, it is
/// another part of the storage.
bool reads_neighbour(const Access& write, const Access& read) {
    constexpr std::int64_t farthest = 4;
    Node index = plain_value(*read.name.function, read.index);
    if (index.kind() == NodeKind::Call &&
        (index.symbol() == "clamp"_sym || index.symbol() == "min"_sym ||
         index.symbol() == "max"_sym))
        index = plain_value(*read.name.function, index.first());
    if (index.kind() != NodeKind::Binary || (index.symbol() != "+"_k && index.symbol() != "-"_k) ||
        !is_same_index(write, read, index.first()))
        return false;
    const Node offset = index.first().next();
    return read.stage->variation.varies({read.name.function, index.first()}) &&
           std::ranges::all_of(offset.tokens(), [&](Symbol token) {
               if (token.is_number()) return leading_integer(token) <= farthest;
               return token != "*"_k && read.stage->view.use_of(token).item == no_index;
           });
}

bool is_race(const Access& write, const Access& read) {
    const std::size_t shared = std::min(write.members.size(), read.members.size());
    if (!std::ranges::equal(std::span(write.members).subspan(1, shared - 1),
                            std::span(read.members).subspan(1, shared - 1)))
        return false;
    const bool is_one_stage = write.stage == read.stage;
    // The few vertices of a full-screen pass are shaded together, and before any of its pixels.
    const StageView& writer = write.stage->view;
    if (writer.tree.stage > read.stage->view.tree.stage ||
        (is_one_stage && writer.tree.stage == Stage::Vertex && !writer.program.draws_geometry))
        return false;
    Variation& variation = write.stage->variation;
    const bool is_own_element = write.index && variation.varies({write.name.function, write.index});
    if (is_own_element ? !is_one_stage || !read.index || !reads_neighbour(write, read)
                       : write.index && read.index && !is_same_index(write, read, read.index))
        return false;

    const std::vector<Premise> writing = premises_of(*write.stage, write.name);
    const std::vector<Premise> reading = premises_of(*read.stage, read.name);
    bool is_chosen = false;
    bool is_singled_out = false;
    bool is_read_by_chosen = false;
    for (Premise premise : writing) {
        const bool is_shared = is_one_stage && contains(reading, premise);
        if (premise.varies && is_shared && premise.singles_out) return false;
        is_chosen |= premise.varies;
        is_read_by_chosen |= premise.varies && is_shared;
        is_singled_out |= premise.varies && premise.singles_out;
        // All invocations take one side of this, so only one of the two happens.
        if (!premise.varies && std::ranges::any_of(reading, [&](const Premise& other) {
                return other.text == premise.text && other.holds != premise.holds;
            }))
            return false;
    }
    if (is_own_element) return true;
    if (is_chosen) return is_singled_out || !is_read_by_chosen;
    // If all write one value, it makes no difference whose is read.
    const std::span<const Symbol> tokens = write.statement.tokens();
    return write.reads || is_summing(write.statement.symbol()) ||
           std::ranges::count(tokens, write.members.back()) > 1 ||
           variation.varies({write.name.function, write.statement});
}

/// Whether a compute stage has only one invocation, or orders its accesses itself.
bool is_orderly(const StageView& stage, const StageDirectives& directives) {
    if (stage.tree.stage != Stage::Compute) return false;
    if (stage.use_of("barrier"_sym).is_used) return true;
    const ConstDirective* groups = Directives(directives).find("workGroups");
    if (groups == nullptr || std::ranges::count(groups->numbers, 1) != 3) return false;
    return std::ranges::none_of(stage.tree.items, [](const Item& item) {
        return item->kind == NodeKind::Defaults &&
               std::ranges::any_of(item->tokens, [](Symbol token) {
                   return token.is_number() && leading_integer(token) > 1;
               });
    });
}

void report_race(const Access& write, const Access& read) {
    const StageView& stage = read.stage->view;
    std::string name = stage.spelling(read.name.site());
    // A block's instance says less than its member.
    if (read.members.size() > 1 &&
        stage.tree.items[stage.use_of(read.members[0]).item]->root().child(NodeKind::Declarator))
        name += fmt::format(".{}", read.members[1].text());
    Diagnostic& diagnostic = stage.report(
        read.name.site(),
        warning(Rule::StorageRace, {},
                Message("`{}` is read while other invocations of the same {} write it", name,
                        stage.program.is_compute() ? "dispatch" : "draw"),
                "they run in no defined order, so some get the old value and some the new; write "
                "it in one pass and read it in a later one"));
    write.stage->view.relate(diagnostic, write.name.site(), "it is written here");
}

}  // namespace

void check_storage_races(std::span<const StageView> stages, const StageDirectives& directives) {
    std::vector<Symbol> names;
    for (const StageView& stage : stages) list_written_storage(stage, names);
    if (names.empty() || is_orderly(stages.back(), directives)) return;
    std::deque<StageAccesses> all(stages.begin(), stages.end());
    for (const Symbol name : names) {
        std::vector<Access> accesses;
        for (StageAccesses& stage : all) {
            list_accesses(stage, name, accesses);
            if (const Symbol sampler = sampler_of(name)) list_accesses(stage, sampler, accesses);
        }
        // One finding for each name, at its last read.
        for (const Access& write : accesses) {
            if (!write.statement) continue;
            const auto read = std::find_if(
                accesses.rbegin(), accesses.rend(),
                [&](const Access& each) { return each.reads && is_race(write, each); });
            if (read == accesses.rend()) continue;
            report_race(write, *read);
            break;
        }
    }
}

}  // namespace shaderpack
