// The one use of glslang's private interface. It has no option for choosing built-ins, so the
// linker sends two of its calls here. cmake/glslang_hook.cmake names them, and leaves this file out
// where that cannot be done. glslang then sets up everything, with the same verdicts.

#include <new>
#include <string>

#include <glslang/MachineIndependent/Initialize.h>

#include "compiler/backend/built_ins/tables.h"

namespace shaderpack {
namespace {

/// Packs have no ray-tracing or mesh stages.
constexpr EShLanguage last_language = EShLangCompute;

class TrimmedBuiltIns final : public glslang::TBuiltIns {
public:
    using TBuiltIns::identifyBuiltIns;

    void initialize(int version, EProfile profile, const glslang::SpvVersion& spirv) override {
        TBuiltIns::initialize(version, profile, spirv);
        commonBuiltins = shared_declarations(commonBuiltins);
        for (int language = 0; language < EShLangCount; ++language) {
            glslang::TString& text = stageBuiltins[language];
            text = language <= last_language ? shared_declarations(text) : "";
        }
    }

    void initialize(const TBuiltInResource& limits, int version, EProfile profile,
                    const glslang::SpvVersion& spirv, EShLanguage language) override {
        TBuiltIns::initialize(limits, version, profile, spirv, language);
        commonBuiltins = limit_declarations(commonBuiltins);
    }

    void identifyBuiltIns(int version, EProfile profile, const glslang::SpvVersion& spirv,
                          EShLanguage language, glslang::TSymbolTable& table) override {
        if (language <= last_language)
            TBuiltIns::identifyBuiltIns(version, profile, spirv, language, table);
    }
};

static_assert(sizeof(TrimmedBuiltIns) == sizeof(glslang::TBuiltIns), "glslang allocates it");

}  // namespace

void construct_built_ins(void* memory) __asm__("__wrap_" BUILT_INS_CONSTRUCTOR);
void get_preamble(void* parser, std::string& text) __asm__("__wrap_" PREAMBLE_GETTER);
void get_whole_preamble(void* parser, std::string& text) __asm__("__real_" PREAMBLE_GETTER);

void construct_built_ins(void* memory) {
    ::new (memory) TrimmedBuiltIns;
}

void get_preamble(void* parser, std::string& text) {
    get_whole_preamble(parser, text);
    text = macro_definitions(text);
}

}  // namespace shaderpack
