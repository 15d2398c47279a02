#include "compiler/backend/glslang.h"

#include <algorithm>

#include <fmt/core.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include "compiler/backend/tolerance.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

constexpr auto message_flags = EShMsgCascadingErrors;

const TBuiltInResource& resources() {
    static const TBuiltInResource limits = [] {
        TBuiltInResource defaults = *GetDefaultResources();
        // Drivers take wider texel offsets than the minimum that OpenGL promises.
        defaults.minProgramTexelOffset = -32;
        defaults.maxProgramTexelOffset = 31;
        // This one differs between drivers, so a rule checks it.
        defaults.maxComputeWorkGroupSizeZ = defaults.maxComputeWorkGroupSizeX;
        return defaults;
    }();
    return limits;
}

EShLanguage language_of(Stage stage) {
    constexpr EShLanguage languages[] = {EShLangVertex,   EShLangTessControl, EShLangTessEvaluation,
                                         EShLangGeometry, EShLangFragment,    EShLangCompute};
    return languages[static_cast<std::size_t>(stage)];
}

/// Reads `0:12: 'subject' : text` or `Linking ...: text`.
GlslangError parse_error(std::string_view line) {
    GlslangError error;
    if (consume(line, "0:")) {
        error.line = parse_integer(line.substr(0, line.find(':'))).value_or(0);
    }
    if (error.line != 0 || line.starts_with("Linking"))
        line = trim(line.substr(line.find(':') + 1));
    if (const std::size_t close = line.find("' :");
        line.starts_with('\'') && close != std::string_view::npos) {
        error.subject = line.substr(1, close - 1);
        line = trim(line.substr(close + 3));
    }
    error.text = line;
    return error;
}

std::vector<GlslangError> parse_log(std::string_view log, Constructs tolerated = {}) {
    std::vector<GlslangError> errors;
    bool in_error = false;
    for (std::string_view line : split(log, '\n')) {
        if (has_text(line, "No code generated") || has_text(line, "compilation terminated"))
            continue;
        if (consume(line, "WARNING: ")) {
            in_error = has_fatal_warning(line, tolerated);
            if (in_error) errors.push_back(parse_error(line));
        } else if (consume(line, "ERROR: ")) {
            in_error = true;
            errors.push_back(parse_error(line));
        } else if (in_error && !trim(line).empty()) {
            (errors.back().text += '\n') += trim(line);
        }
    }
    if (errors.empty()) errors.push_back({0, "", std::string(trim(log))});
    return errors;
}

std::vector<GlslangError> without_tolerated(std::vector<GlslangError> errors,
                                            Constructs tolerated) {
    std::erase_if(errors,
                  [&](const GlslangError& error) { return is_tolerated(error, tolerated); });
    return errors;
}

std::vector<std::string_view> texts_of(std::span<const GlslangSource> sources) {
    std::vector<std::string_view> texts;
    for (const GlslangSource& source : sources) texts.push_back(source.text);
    return texts;
}

}  // namespace

GlslangProgram::GlslangProgram(std::span<const GlslangSource> sources)
    : built_ins_(texts_of(sources)) {
    for (const GlslangSource& source : sources) compile(source);
}

GlslangProgram::~GlslangProgram() = default;

void GlslangProgram::compile(const GlslangSource& source) {
    const auto& [text, stage, carry_on, tolerated] = source;
    glslang::TShader& shader =
        *shaders_.emplace_back(std::make_unique<glslang::TShader>(language_of(stage)));
    const char* const start = text.c_str();
    const int length = static_cast<int>(text.size());
    shader.setStringsWithLengths(&start, &length, 1);
    const bool parsed =
        shader.parse(&resources(), 110, false, carry_on ? message_flags : EShMsgDefault);
    const std::string_view log = shader.getInfoLog();
    if (parsed && !has_fatal_warning(log, tolerated)) return;
    std::vector<GlslangError> errors = parse_log(log, tolerated);
    // Unless it carried on, the text after a tolerated error is unchecked.
    if (carry_on) errors = without_tolerated(std::move(errors), tolerated);
    errors_.insert(errors_.end(), errors.begin(), errors.end());
    stopped_early_ |=
        !carry_on || has_text(log, "syntax error") || has_text(log, "compilation terminated");
}

Reflection GlslangProgram::reflect() {
    glslang::TProgram program;
    for (const auto& shader : shaders_) program.addShader(shader.get());
    if (!errors_.empty() || !program.link(message_flags) ||
        !program.buildReflection(EShReflectionSeparateBuffers))
        return {};
    Reflection result{{},
                      {program.getLocalSize(0), program.getLocalSize(1), program.getLocalSize(2)}};
    for (int index = 0; index < program.getNumBufferBlocks(); ++index) {
        const glslang::TObjectReflection& block = program.getBufferBlock(index);
        result.blocks.push_back({block.name, block.getBinding(), block.size});
    }
    return result;
}

std::vector<GlslangError> GlslangProgram::link() {
    glslang::TProgram program;
    for (const auto& shader : shaders_) program.addShader(shader.get());
    if (program.link(message_flags)) return {};
    return without_tolerated(parse_log(program.getInfoLog()), {});
}

GeneratedSpirv generate_spirv(const std::string& text, Stage stage) {
    const BuiltInsLease built_ins(std::array{std::string_view(text)});
    const EShLanguage language = language_of(stage);
    glslang::TShader shader(language);
    const char* const start = text.c_str();
    shader.setStrings(&start, 1);
    shader.setEnvInput(glslang::EShSourceGlsl, language, glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
    shader.setEnvInputVulkanRulesRelaxed();
    shader.setGlobalUniformBlockName(uniform_block_name);
    shader.setAutoMapLocations(true);
    shader.setAutoMapBindings(true);
    const auto flags = EShMessages(EShMsgSuppressWarnings | EShMsgSpvRules | EShMsgVulkanRules);
    if (!shader.parse(&resources(), 110, false, flags)) return {{}, parse_log(shader.getInfoLog())};
    glslang::TProgram program;
    program.addShader(&shader);
    if (!program.link(flags)) return {{}, parse_log(program.getInfoLog())};

    GeneratedSpirv result;
    spv::SpvBuildLogger logger;
    glslang::GlslangToSpv(*program.getIntermediate(language), result.words, &logger);
    // What glslang cannot generate it only logs, leaving a module that does something else.
    if (const std::string log = logger.getAllMessages();
        has_text(log, "functionality") || has_text(log, "error"))
        return {{}, parse_log(log)};
    return result;
}

std::string glslang_version() {
    const glslang::Version version = glslang::GetVersion();
    return fmt::format("{}.{}.{}{}", version.major, version.minor, version.patch, version.flavor);
}

}  // namespace shaderpack
