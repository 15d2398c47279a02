// The numbers that block.properties and item.properties give to kinds of block.

#if !defined SURFACE_IDS_GLSL
#define SURFACE_IDS_GLSL

const int ID_WATER = 10001;
const int ID_GLASS = 10002;
const int ID_ICE = 10003;
const int ID_METAL = 10004;
const int ID_POLISHED = 10005;
const int ID_SNOW = 10006;
const int ID_SHADOW_CATCHER = 10007;

// Foliage. Plants are crossed sheets; those with two blocks have an ID for each.
const int ID_PLANT = 10010;
const int ID_PLANT_TOP = 10011;
const int ID_LEAVES = 10012;
const int ID_VINE = 10013;

// Sources of light: those that glow all over, and those where only the bright texels do.
const int ID_GLOWING = 10020;
const int ID_LAMP = 10021;

bool isPlant(int id) {
    return id == ID_PLANT || id == ID_PLANT_TOP;
}

bool isFoliage(int id) {
    return id >= ID_PLANT && id <= ID_VINE;
}

#endif
