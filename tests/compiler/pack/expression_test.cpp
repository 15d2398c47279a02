#include "compiler/pack/expression_set.h"
#include "compiler/pack/sampler_table.h"
#include "compiler/pack/uniform_table.h"
#include "tests/support/catch.h"

namespace shaderpack {
namespace {

using ExpressionFault = ExpressionError::Kind;

ExpressionSet resolve_one_expression(const std::string& text, UniformType type) {
    const ExpressionSource source{"value", type, text};
    Environment environment;
    environment.target.choose_versions("1.8", "");
    return resolve_expressions({&source, 1}, environment);
}

double expression_value(const std::string& text, UniformType type = UniformType::Float) {
    ExpressionSet set = resolve_one_expression(text, type);
    REQUIRE(set.entries.size() == 1);
    ExpressionInputs inputs;
    inputs.variable = [](const std::string&) {
        return UniformValue{UniformType::Mat4, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}};
    };
    return evaluate(set.entries[0].expression, inputs).components[0];
}

ExpressionError expression_fault(const std::string& text, UniformType type = UniformType::Float) {
    const ExpressionSet set = resolve_one_expression(text, type);
    REQUIRE(set.faults.size() == 1);
    return set.faults[0].error;
}

TEST_CASE("custom uniforms follow Iris's arithmetic") {
    CHECK(expression_value("1 + 2 * 3 - -1") == 8);
    CHECK(expression_value("7 / 2") == 3.5);
    CHECK(expression_value("-7 % 3") == -1);
    CHECK(expression_value("fmod(-7, 3)") == 2);
    CHECK(expression_value("0x10 + 010 + 0b11 + .5f") == 27.5);
    CHECK(expression_value("floor(2.7)", UniformType::Int) == 2);
    CHECK(expression_value("2147483647 + 1", UniformType::Int) == -2147483648.0);
    CHECK(expression_value("if(1 > 2, 1, in(3, 2, 3), 2.5, 3)") == 2.5);
    CHECK(expression_value("(vec2(1, 2) * vec2(3, 4)).y") == 8);
    CHECK(expression_value("gbufferModelView.2.1") == 9);
    CHECK(expression_value("true || true && false", UniformType::Bool) == 0);
}

TEST_CASE("a faulty expression is reported at its place") {
    CHECK(expression_fault("1 + sunAngel").offset == 4);
    CHECK(expression_fault("1 + sunAngel").name == "sunAngel");
    CHECK(expression_fault("round(1.5)").kind == ExpressionFault::UnknownFunction);
    CHECK(expression_fault("1 > 0 ? 1 : 0").offset == 6);
    CHECK(expression_fault("1e-3").kind == ExpressionFault::Syntax);
    CHECK(expression_fault("sin(1").kind == ExpressionFault::Syntax);
    CHECK(expression_fault(std::string(100000, '(')).kind == ExpressionFault::Syntax);
    CHECK(expression_fault("1 / 2", UniformType::Int).kind == ExpressionFault::Type);
    CHECK(expression_fault("sunPosition * 2", UniformType::Vec3).kind == ExpressionFault::Type);
    CHECK(expression_fault("sunPosition.w").kind == ExpressionFault::Type);
    CHECK(expression_fault("entityId").kind == ExpressionFault::UnknownName);
    CHECK(expression_fault("if(isRiding, 1, 0)").kind == ExpressionFault::UnknownName);
}

TEST_CASE("custom uniforms are ordered by what they read") {
    const std::vector<ExpressionSource> sources = {
        {"late", UniformType::Float, "early * 2"}, {"early", UniformType::Float, "sunAngle"},
        {"loop", UniformType::Float, "back"},      {"back", UniformType::Float, "loop"},
        {"far", UniformType::Float, "1"},
    };
    const ExpressionSet set = resolve_expressions(sources, Environment());
    REQUIRE(set.entries.size() == 2);
    CHECK(set.entries[0].source == 1);
    REQUIRE(set.faults.size() == 3);
    CHECK(set.faults[0].error.kind == ExpressionFault::Cycle);
    CHECK(set.faults[1].error.kind == ExpressionFault::BrokenDependency);
    CHECK(set.faults[2].error.kind == ExpressionFault::ShadowsBuiltin);
}

TEST_CASE("smooth skips OptiFine's ID and halves the gap each half-life") {
    ExpressionSet set = resolve_one_expression("smooth(7, sunAngle, 10, 0)", UniformType::Float);
    double target = 0;
    ExpressionInputs inputs;
    inputs.variable = [&](const std::string&) {
        return UniformValue{UniformType::Float, {target}};
    };
    inputs.frame_seconds = 1;
    const auto next = [&](double value) {
        target = value;
        return evaluate(set.entries.at(0).expression, inputs).components[0];
    };
    CHECK(next(2) == 2);
    CHECK(next(4) == 3);
    CHECK(next(1) == 1);
}

TEST_CASE("the tables know where Iris binds a name") {
    CHECK_FALSE(builtin_sampler("colortex3"_sym)->bound_in(SamplerScope::World));
    CHECK(builtin_sampler("gaux1"_sym)->bound_in(SamplerScope::World));
    CHECK(builtin_sampler("gaux1"_sym)->index == 4);
    CHECK_FALSE(builtin_sampler("depthtex0"_sym)->bound_in(SamplerScope::ShadowComposite));
    CHECK(builtin_sampler("colortex32"_sym) == nullptr);
    CHECK(uniform_types_match(UniformType::Int, find_builtin_uniform("hideGUI")->type));
    CHECK_FALSE(uniform_types_match(UniformType::Float, find_builtin_uniform("worldTime")->type));
}

}  // namespace
}  // namespace shaderpack
