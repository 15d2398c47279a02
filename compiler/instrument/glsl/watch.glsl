// Goes at the top of a stage that has watched expressions, before `shaderpack_watch` for each type.
void shaderpack_record(uvec2 at, uint what, uvec4 value);
void shaderpack_leave(uvec2 at, float away);
uvec2 shaderpack_place();
void shaderpack_finish();

// The pixel that is watched, and the size of the target.
uniform uvec4 shaderpack_target;
