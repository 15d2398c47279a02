// Gives more of the shadow map to what is near the player. Drawing and reading must both apply it.
vec3 distort_shadow(vec3 clip) {
    return vec3(clip.xy / (length(clip.xy) * 0.8 + 0.2), clip.z * 0.5);
}
