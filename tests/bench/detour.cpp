extern "C" {
#include "detour.h"
}

#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>

static const float RADIUS = 0.4F;
static const float TOP_SPEED = 3.5F;
static const float SEPARATION_DISTANCE = 1.5F;

struct detour {
    dtNavMesh mesh;
    dtCrowd crowd;
    dtPolyRef ground;
};

/* One polygon, which is the least work that a mesh can give. */
static void build_ground(dtNavMesh *mesh, float low, float high)
{
    const unsigned short side = (unsigned short)(high - low);
    const unsigned short corners[] = {0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
    const unsigned short polygon[] = {0, 1, 2, 3, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF};
    const unsigned short flags = 1;
    const unsigned char area = 0;
    dtNavMeshCreateParams shape = {};
    shape.verts = corners;
    shape.vertCount = 4;
    shape.polys = polygon;
    shape.polyFlags = &flags;
    shape.polyAreas = &area;
    shape.polyCount = 1;
    shape.nvp = 4;
    dtVset(shape.bmin, low, 0, low);
    dtVset(shape.bmax, high, 1, high);
    shape.walkableHeight = 1;
    shape.walkableRadius = RADIUS;
    shape.walkableClimb = 1;
    shape.cs = 1;
    shape.ch = 1;
    unsigned char *data = nullptr;
    int size = 0;
    dtCreateNavMeshData(&shape, &data, &size);
    mesh->init(data, size, DT_TILE_FREE_DATA);
}

detour *open_detour(int agents, float low, float high)
{
    detour *self = new detour;
    build_ground(&self->mesh, low, high);
    self->ground = self->mesh.getPolyRefBase(self->mesh.getTileAt(0, 0, 0));
    self->crowd.init(agents, RADIUS, &self->mesh);
    return self;
}

void add_detour_agent(detour *self, const float start[3], const float goal[3], detour_manner manner)
{
    dtCrowdAgentParams agent = {};
    agent.radius = RADIUS;
    agent.height = 1;
    agent.maxAcceleration = 8;
    agent.maxSpeed = TOP_SPEED;
    agent.collisionQueryRange = SEPARATION_DISTANCE;
    agent.separationWeight = 2;
    agent.updateFlags = DT_CROWD_SEPARATION;
    if (manner == DETOUR_USUAL) {
        agent.collisionQueryRange = RADIUS * 12;
        agent.pathOptimizationRange = RADIUS * 30;
        agent.updateFlags |=
            DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    }
    self->crowd.requestMoveTarget(self->crowd.addAgent(start, &agent), self->ground, goal);
}

void step_detour(detour *self, float seconds)
{
    self->crowd.update(seconds, nullptr);
}

int count_detour_walking(detour *self)
{
    int walking = 0;
    for (int i = 0; i < self->crowd.getAgentCount(); i++) {
        walking += dtVlen(self->crowd.getAgent(i)->vel) >= TOP_SPEED / 2;
    }
    return walking;
}

void close_detour(detour *self)
{
    delete self;
}
