#include "compiler/backend/stray_qualifiers.h"

#include "compiler/backend/glsl_features.h"
#include "compiler/lower/varying.h"
#include "compiler/source/lasting_key.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

enum class Group : std::uint8_t {
    Interpolation,
    Sampling,
    Invariant,
    Precise,
    Memory,
    Location,
    Storage,
    Precision,
    Other
};

/// A kind of declaration, with a letter for each group up to `Storage`: `n` if no driver takes it
/// there, `v` if only NVIDIA's does, `a` if Mesa does too, and `.` if glslang is right about it.
struct Spot {
    const char* words;
    std::string_view verdicts;
};

constexpr Spot plain_global{"a variable that is no input or output", "nvv.v.."};
constexpr Spot uniform_global{"a uniform", "nnv...."};
constexpr Spot local_variable{"a local variable", ".vv.vv."};
constexpr Spot parameter_spot{"a parameter", "vv..nv."};
constexpr Spot function_result{"a function's result", "vvvvvvv"};
constexpr Spot struct_member{"a member of a structure", ".v.n..."};
constexpr Spot uniform_member{"a member of a uniform block", ".vv.n.."};
constexpr Spot buffer_member{"a member of a buffer", "va....."};
constexpr Spot input_member{"an input", "..a...."};
constexpr Spot late_input{"an input", "..v...."};
constexpr Spot fragment_output{"an output of the fragment stage", "nn....."};
constexpr Spot other_spot{"", "......."};

Group group_of(Symbol qualifier, Node owner) {
    const bool is_number = numeric_type(owner.first().symbol()).has_value();
    switch (qualifier.id()) {
        case "flat"_k.id():
        case "smooth"_k.id():
        case "noperspective"_k.id(): return Group::Interpolation;
        case "centroid"_k.id():
        case "sample"_k.id(): return Group::Sampling;
        case "invariant"_k.id(): return Group::Invariant;
        case "precise"_k.id(): return Group::Precise;
        case "readonly"_k.id():
        case "writeonly"_k.id():
        case "coherent"_k.id():
        case "volatile"_k.id():
        case "restrict"_k.id(): return is_number ? Group::Memory : Group::Other;
        case "layout"_k.id():
            return owner.layout_item("location"_sym) ? Group::Location : Group::Other;
        case "const"_k.id():
        case "uniform"_k.id(): return Group::Storage;
        case "highp"_k.id():
        case "mediump"_k.id():
        case "lowp"_k.id(): return Group::Precision;
        default: return Group::Other;
    }
}

class QualifierJudge {
public:
    QualifierJudge(Editor& editor, const Target& target)
        : editor_(editor),
          version_(editor.tree.version),
          is_lenient_(target.accepts(Construct::StrayQualifier)),
          has_shader5_(enables(editor.tree, "GL_ARB_gpu_shader5"_sym)),
          has_order_(version_ < 420 &&
                     !enables(editor.tree, "GL_ARB_shading_language_420pack"_sym)),
          key_(LastingKey::of("qualifiers", version_, editor.tree.stage, is_lenient_, has_shader5_,
                              has_order_)
                   .hash()) {}

    void visit(std::uint32_t index) {
        Item& item = editor_.tree.items[index];
        index_ = index;
        const auto judge_item = [&](const Declaration& declaration, Edits& edits) {
            cuts_.clear();
            walk(declaration.root(), global_spot(declaration.storage));
            for (const TokenRange cut : cuts_) edits.remove(cut);
        };
        // Nearly all need no change, and the store remembers that. A refusal must be reported each
        // time.
        reports_ = false;
        if (editor_.context.store.rewrite(item, key_, editor_.tree.keywords, judge_item).syntax ==
            item.syntax)
            return;
        reports_ = true;
        walk(item->root(), global_spot(item->storage));
        editor_.rewrite(item, key_, judge_item);
    }

private:
    const Spot& global_spot(Symbol storage) const {
        if (!storage || storage == "const"_k) return plain_global;
        if (storage == "in"_k && (version_ >= 420 || editor_.is(Stage::Vertex))) return late_input;
        if (storage == "out"_k && editor_.is(Stage::Fragment)) return fragment_output;
        return storage == "uniform"_k ? uniform_global : other_spot;
    }

    /// The spot of the variables that are declared inside a node.
    static const Spot& spot_inside(Node node, const Spot& outside) {
        if (node.kind() == NodeKind::Function) return local_variable;
        if (node.kind() == NodeKind::Struct) return struct_member;
        if (node.kind() != NodeKind::InterfaceBlock) return outside;
        return node.has_qualifier("uniform"_k)  ? uniform_member
               : node.has_qualifier("buffer"_k) ? buffer_member
               : node.has_qualifier("in"_k)     ? input_member
                                                : other_spot;
    }

    void walk(Node node, const Spot& spot) {
        if (node.kind() == NodeKind::Variables) judge(node, spot);
        if (node.kind() == NodeKind::Parameter) judge(node, parameter_spot);
        if (node.kind() == NodeKind::Prototype) judge(node, function_result);
        if (node.kind() >= NodeKind::Name) return;
        for (const Node child : node) walk(child, spot_inside(node, spot));
    }

    /// NVIDIA's driver has each of these only in some versions.
    bool is_passed_over(Group group, Symbol qualifier, const Spot& spot) const {
        const bool is_result = &spot == &function_result;
        if (group == Group::Memory)
            return (version_ >= 420 || has_shader5_) && (qualifier != "readonly"_k || is_result);
        if (group == Group::Precise) return version_ >= 400 || has_shader5_;
        if (group == Group::Invariant) return version_ < 460 || is_result;
        return group != Group::Location || version_ >= 410 || &spot == &parameter_spot;
    }

    void judge(Node owner, const Spot& spot) {
        const Node list = owner.qualifiers();
        if (!list) return;
        const std::span<const Symbol> tokens = list.tokens();
        for (std::uint32_t at = 0, end = 0; at < tokens.size(); at = end) {
            end = at + 1;
            for (int depth = 0; end < tokens.size() && (depth > 0 || tokens[end] == "("_k); ++end)
                depth += (tokens[end] == "("_k ? 1 : 0) - (tokens[end] == ")"_k ? 1 : 0);
            judge_one(owner, spot, {list.first_token() + at, list.first_token() + end}, tokens[at],
                      end < tokens.size() ? tokens[end] : Symbol());
        }
    }

    void judge_one(Node owner, const Spot& spot, TokenRange range, Symbol qualifier, Symbol next) {
        const Group group = group_of(qualifier, owner);
        const char verdict = group <= Group::Storage ? spot.verdicts[std::size_t(group)] : '.';
        const bool is_first = range.begin == owner.qualifiers().first_token();
        const bool is_taken =
            is_lenient_ ? verdict != 'n' && is_passed_over(group, qualifier, spot) : verdict == 'a';
        if (verdict != '.' && !is_taken) {
            refuse(range, Message("`{}` cannot be used on {}", qualifier.text(), spot.words));
        } else if (verdict != '.') {
            cuts_.push_back(range);
        } else if (group == Group::Precision && next && has_order_) {
            refuse(range,
                   Message("before GLSL 420, `{}` must come after `{}`", qualifier.text(),
                           next.text()),
                   "put it just before the type");
        } else if (!is_lenient_) {
            if (group == Group::Precision && owner.first().symbol() == "bool"_k)
                refuse(range, Message("`{}` cannot be used on a `bool`", qualifier.text()));
            if (qualifier == "in"_k && &spot == &parameter_spot && owner.has_qualifier("out"_k))
                refuse(range, "a parameter cannot be both `in` and `out`", "write `inout`");
        } else if (has_order_) {
            const bool is_late = !is_first && is_passed_over(group, qualifier, spot) &&
                                 (group == Group::Precise || (group == Group::Invariant && next));
            const bool is_early =
                group == Group::Sampling && (next == "smooth"_k || next == "noperspective"_k);
            if (is_late || is_early) cuts_.push_back(range);
        }
    }

    void refuse(TokenRange range, Message message, std::string help = "remove it") {
        if (reports_)
            editor_.refuse({index_, range.begin}, Rule::InvalidGlsl, std::move(message),
                           std::move(help));
        cuts_.push_back(range);
    }

    Editor& editor_;
    int version_;
    bool is_lenient_;
    bool has_shader5_;
    bool has_order_;
    Hash key_;  ///< Of all that a verdict depends on besides the declaration.
    bool reports_ = false;
    std::uint32_t index_ = 0;
    std::vector<TokenRange> cuts_;
};

}  // namespace

void judge_stray_qualifiers(Editor& editor, const Target& target) {
    QualifierJudge judge(editor, target);
    for (std::uint32_t index = 0; index < editor.tree.items.size(); ++index) {
        if (editor.tree.items[index]->has_unusual_qualifiers) judge.visit(index);
    }
}

}  // namespace shaderpack
