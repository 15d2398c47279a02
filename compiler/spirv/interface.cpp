#include "compiler/spirv/interface.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <spirv_cross/spirv_cross.hpp>

#include "compiler/source/text.h"
#include "compiler/spirv/vulkan_form.h"

namespace shaderpack {
namespace {

using spirv_cross::SPIRType;

std::string authors_name(std::string_view name) {
    consume(name, renamed_prefix);
    return std::string(name);
}

/// A scalar type's name, and the prefix of its vectors.
std::pair<std::string_view, std::string_view> scalar_words(SPIRType::BaseType type) {
    switch (type) {
        case SPIRType::Boolean: return {"bool", "b"};
        case SPIRType::SByte: return {"int8_t", "i8"};
        case SPIRType::UByte: return {"uint8_t", "u8"};
        case SPIRType::Short: return {"int16_t", "i16"};
        case SPIRType::UShort: return {"uint16_t", "u16"};
        case SPIRType::Int: return {"int", "i"};
        case SPIRType::UInt: return {"uint", "u"};
        case SPIRType::Int64: return {"int64_t", "i64"};
        case SPIRType::UInt64: return {"uint64_t", "u64"};
        case SPIRType::Half: return {"float16_t", "f16"};
        case SPIRType::Double: return {"double", "d"};
        default: return {"float", ""};
    }
}

/// How each variable is used, found by following pointers and loaded images back to it.
class Accesses {
public:
    explicit Accesses(const Words& module) {
        for_each_instruction(module, [this](Instruction each) { note(each); });
    }

    void describe(InterfaceVariable& variable, bool is_image) const {
        const auto found = uses_.find(variable.id);
        if (found == uses_.end()) return;
        variable.is_read = (found->second & (is_image ? Texel : Load)) != 0;
        variable.is_written = (found->second & Store) != 0;
    }

private:
    enum Use : std::uint8_t { Load = 1, Texel = 2, Store = 4 };

    void note(Instruction each) {
        const spv::Op op = each.op();
        if (op == spv::OpVariable && each[3] != spv::StorageClassFunction)
            roots_[each[2]] = each[2];
        if (op == spv::OpStore || op == spv::OpImageWrite || op == spv::OpAtomicStore)
            mark(each[1], Store);
        if (op == spv::OpLoad) mark(each[3], Load);
        if (op == spv::OpImageRead || op == spv::OpAtomicLoad) mark(each[3], Load | Texel);
        if ((op >= spv::OpAtomicExchange && op <= spv::OpAtomicXor) || op == spv::OpAtomicFAddEXT)
            mark(each[3], Load | Texel | Store);
        if (op == spv::OpLoad || op == spv::OpAccessChain || op == spv::OpImageTexelPointer ||
            op == spv::OpCopyObject) {
            if (const auto root = roots_.find(each[3]); root != roots_.end())
                roots_[each[2]] = root->second;
        }
    }

    void mark(std::uint32_t id, int use) {
        if (const auto root = roots_.find(id); root != roots_.end()) uses_[root->second] |= use;
    }

    std::map<std::uint32_t, std::uint32_t> roots_;
    std::map<std::uint32_t, int> uses_;
};

/// All that comes before the functions. Parsing those would be most of the work, and adds nothing.
Words declarations_of(const Words& module) {
    Words words(module.begin(), module.begin() + spirv_header_words);
    bool in_code = false;
    for_each_instruction(module, [&](Instruction each) {
        in_code |= each.op() == spv::OpFunction;
        if (!in_code) words.insert(words.end(), each.words.begin(), each.words.end());
    });
    return words;
}

class Reflector {
public:
    explicit Reflector(const Words& module)
        : compiler_(declarations_of(module)), accesses_(module) {}

    Interface run() const {
        const spirv_cross::ShaderResources all = compiler_.get_shader_resources();
        const spv::ExecutionModel model = compiler_.get_execution_model();
        const bool is_control = model == spv::ExecutionModelTessellationControl;
        const bool reads_many =
            model != spv::ExecutionModelVertex && model != spv::ExecutionModelFragment;
        Interface result;
        for (const auto& each : all.stage_inputs)
            result.inputs.push_back(varying(each, reads_many));
        for (const auto& each : all.stage_outputs)
            result.outputs.push_back(varying(each, is_control));
        for (const auto& each : all.sampled_images) result.samplers.push_back(bound(each));
        for (const auto& each : all.separate_images) result.samplers.push_back(bound(each));
        for (const auto& each : all.storage_images) result.images.push_back(bound(each));
        for (const auto& each : all.uniform_buffers)
            result.buffers.push_back(buffer(each, "uniform"));
        for (const auto& each : all.storage_buffers)
            result.buffers.push_back(buffer(each, "storage"));
        for (auto* list :
             {&result.inputs, &result.outputs, &result.samplers, &result.images, &result.buffers}) {
            std::stable_sort(list->begin(), list->end(),
                             [](const auto& a, const auto& b) { return a.name < b.name; });
            for (InterfaceVariable& variable : *list)
                accesses_.describe(variable, list == &result.images);
        }
        return result;
    }

private:
    InterfaceVariable describe(const spirv_cross::Resource& resource,
                               spv::Decoration number) const {
        InterfaceVariable variable{authors_name(resource.name),
                                   type_name(compiler_.get_type(resource.type_id)), resource.id};
        if (compiler_.has_decoration(resource.id, number))
            variable.declared = compiler_.get_decoration(resource.id, number);
        return variable;
    }

    /// `per_vertex` is for a stage that sees the variable as an array with an element for each
    /// vertex.
    InterfaceVariable varying(const spirv_cross::Resource& resource, bool per_vertex) const {
        InterfaceVariable variable = describe(resource, spv::DecorationLocation);
        const SPIRType& type = compiler_.get_type(resource.type_id);
        variable.slots = locations(type);
        if (per_vertex && !type.array.empty() &&
            !compiler_.has_decoration(resource.id, spv::DecorationPatch))
            variable.slots /= std::max(1U, type.array.back());
        if (compiler_.has_member_decoration(type.self, 0, spv::DecorationLocation)) {
            variable.declared =
                compiler_.get_member_decoration(type.self, 0, spv::DecorationLocation);
            variable.id = 0;  // Its members carry the locations, so it must get none.
        }
        return variable;
    }

    InterfaceVariable bound(const spirv_cross::Resource& resource) const {
        InterfaceVariable variable = describe(resource, spv::DecorationBinding);
        variable.slots = elements(compiler_.get_type(resource.type_id));
        return variable;
    }

    InterfaceVariable buffer(const spirv_cross::Resource& resource, const char* kind) const {
        InterfaceVariable variable = bound(resource);
        const SPIRType& block = compiler_.get_type(resource.base_type_id);
        variable.name = authors_name(compiler_.get_name(block.self));
        variable.type = kind;
        variable.block_type = block.self;
        for (std::uint32_t index = 0; index < block.member_types.size(); ++index) {
            const SPIRType& type = compiler_.get_type(block.member_types[index]);
            variable.members.push_back(
                {authors_name(compiler_.get_member_name(block.self, index)), type_name(type),
                 compiler_.type_struct_member_offset(block, index),
                 static_cast<std::uint32_t>(
                     compiler_.get_declared_struct_member_size(block, index)),
                 alignment(type)});
        }
        return variable;
    }

    static std::uint32_t elements(const SPIRType& type) {
        std::uint32_t count = 1;
        for (const std::uint32_t size : type.array) count *= std::max(1U, size);
        return count;
    }

    std::uint32_t locations(const SPIRType& type) const {
        std::uint32_t each = type.member_types.empty()
                                 ? type.columns * (type.width * type.vecsize > 128 ? 2 : 1)
                                 : 0;
        for (const auto member : type.member_types) each += locations(compiler_.get_type(member));
        return each * elements(type);
    }

    std::uint32_t alignment(const SPIRType& type) const {
        std::uint32_t bytes = type.width / 8 * (type.vecsize == 3 ? 4 : type.vecsize);
        for (const auto member : type.member_types)
            bytes = std::max(bytes, alignment(compiler_.get_type(member)));
        const bool is_aggregate =
            type.columns > 1 || !type.array.empty() || !type.member_types.empty();
        return is_aggregate ? std::max(bytes, 16U) : bytes;
    }

    std::string image_type_name(const SPIRType::ImageType& image) const {
        constexpr const char* shapes[] = {"1D", "2D", "3D", "Cube", "2DRect", "Buffer", ""};
        return fmt::format(
            "{}{}{}{}{}{}", scalar_words(compiler_.get_type(image.type).basetype).second,
            image.sampled == 2 ? "image" : "sampler", shapes[std::min<int>(image.dim, 6)],
            image.ms ? "MS" : "", image.arrayed ? "Array" : "", image.depth ? "Shadow" : "");
    }

    std::string element_type_name(const SPIRType& type) const {
        if (type.basetype == SPIRType::Struct) return authors_name(compiler_.get_name(type.self));
        if (type.basetype == SPIRType::Image || type.basetype == SPIRType::SampledImage)
            return image_type_name(type.image);
        const auto [scalar, prefix] = scalar_words(type.basetype);
        if (type.vecsize == 1) return std::string(scalar);
        if (type.columns == 1) return fmt::format("{}vec{}", prefix, type.vecsize);
        if (type.columns == type.vecsize) return fmt::format("{}mat{}", prefix, type.columns);
        return fmt::format("{}mat{}x{}", prefix, type.columns, type.vecsize);
    }

    std::string type_name(const SPIRType& type) const {
        std::string name = element_type_name(type);
        for (std::size_t i = type.array.size(); i-- > 0;)
            name += type.array[i] == 0 ? "[]" : fmt::format("[{}]", type.array[i]);
        return name;
    }

    spirv_cross::Compiler compiler_;
    Accesses accesses_;
};

}  // namespace

Interface reflect(const Words& module) {
    return Reflector(module).run();
}

}  // namespace shaderpack
