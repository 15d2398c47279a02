// Linked beside a stage on llvmpipe, after a #version line. Being a shader of its own, it adds no
// keywords to the pack's.
#extension GL_ARB_shader_storage_buffer_object : require
#extension GL_ARB_shading_language_420pack : require

layout(std430, binding = 15) buffer shaderpack_Loops {
    uint shaderpack_two;
    uint shaderpack_cut;
};

bool shaderpack_loops_were_cut() { return shaderpack_cut != 0u; }

// Once its allowance is spent, llvmpipe gives every loop one turn.
void shaderpack_check_loops() {
    uint two = shaderpack_two;
    uint turns = 0u;
    while (turns < two) turns++;
    if (turns != two) shaderpack_cut = 1u;
}
