// The speed baseline: five of the product's tools on Node.js 22, the official
// TypeScript SDK and the Admin SDK. docs/performance.md says what it does per request.
import { createHash, timingSafeEqual } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { initializeApp } from 'firebase-admin/app';
import { getFirestore } from 'firebase-admin/firestore';
import { z } from 'zod';

if (!process.env.FIRESTORE_EMULATOR_HOST) throw new Error('set FIRESTORE_EMULATOR_HOST: this runs on the emulator only');
process.env.METADATA_SERVER_DETECTION = 'none';
export const db = getFirestore(initializeApp({ projectId: 'demo-baseline' }));
export const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const perMinute = Number(process.env.AEDIFICA_RATE_LIMIT ?? 60);

export async function authenticate(secret) {
  const lookup = await db.doc(`apiKeyLookup/${secret.slice(0, 20) || '-'}`).get();
  if (!lookup.exists) return null;
  const org = db.doc(`organizations/${lookup.get('orgId')}`);
  const key = await org.collection('apiKeys').doc(lookup.get('keyId')).get();
  if (key.get('revoked') || !timingSafeEqual(Buffer.from(key.get('hash')), Buffer.from(sha256(secret)))) return null;
  const member = await org.collection('members').doc(key.get('createdBy')).get();
  if (!member.exists) return null;
  const counter = org.collection('rateLimits').doc(key.id);
  const minute = Math.floor(Date.now() / 60000);
  await db.runTransaction(async (tx) => {
    const now = await tx.get(counter);
    const count = now.get('minute') === minute ? now.get('count') + 1 : 1;
    if (count > perMinute) throw new Error('rate limited');
    tx.set(counter, { minute, count });
  });
  return { org, key, member };
}

const write = (who, extra, change) =>
  db.runTransaction(async (tx) => {
    const [key, member, doc] = await tx.getAll(who.key.ref, who.member.ref, extra);
    if (key.get('revoked') || !member.exists) throw new Error('revoked');
    const result = change(tx, doc);
    tx.create(who.org.collection('audit').doc(), { keyId: key.id, entityId: result.id, at: new Date() });
    return result;
  });

const text = z.string().max(200);
const contact = z.strictObject({ name: text, email: text.optional(), phone: text.optional(), notes: z.string().max(5000).optional() });
const contacts = (who) => who.org.collection('contacts');
const tools = {
  whoami: [z.strictObject({}), (who) => ({ orgId: who.org.id, scopes: who.key.get('scopes') })],
  get_contact: [z.strictObject({ id: text }), async (who, { id }) => (await contacts(who).doc(id).get()).data()],
  list_contacts: [
    z.strictObject({ limit: z.int().min(1).max(100).default(25) }),
    async (who, { limit }) => ({ items: (await contacts(who).orderBy('createdAt', 'desc').limit(limit).get()).docs.map((d) => d.data()) }),
  ],
  create_contact: [
    z.strictObject({ data: contact, idempotencyKey: text }),
    (who, { data, idempotencyKey }) =>
      write(who, who.org.collection('idempotency').doc(sha256(idempotencyKey)), (tx, seen) => {
        if (seen.exists) return seen.get('result');
        const ref = contacts(who).doc();
        const result = { ...data, id: ref.id, version: 1, createdAt: new Date().toISOString() };
        tx.create(ref, result).create(seen.ref, { result });
        return result;
      }),
  ],
  update_contact: [
    z.strictObject({ id: text, version: z.int(), patch: contact.partial() }),
    (who, { id, version, patch }) =>
      write(who, contacts(who).doc(id), (tx, doc) => {
        if (doc.get('version') !== version) throw new Error('version conflict');
        const result = { ...doc.data(), ...patch, version: version + 1 };
        tx.set(doc.ref, result);
        return result;
      }),
  ],
};

// TOOLS_FILE holds the product's own `tools` array, so that both sides list the same bytes.
const listed = process.env.TOOLS_FILE
  ? JSON.parse(readFileSync(process.env.TOOLS_FILE, 'utf8'))
  : Object.entries(tools).map(([name, [schema]]) => ({ name, inputSchema: z.toJSONSchema(schema) }));
const jsonSchemaValidator = new AjvJsonSchemaValidator();

export function newServer(caller) {
  const server = new Server({ name: 'baseline', version: '1' }, { capabilities: { tools: {} }, jsonSchemaValidator });
  server.setRequestHandler(ListToolsRequestSchema, async () => (await caller(), { tools: listed }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
    try {
      const [schema, run] = tools[params.name];
      const result = await run(await caller(), schema.parse(params.arguments ?? {}));
      return { content: [{ type: 'text', text: JSON.stringify(result) }] };
    } catch (error) {
      return { isError: true, content: [{ type: 'text', text: error.message }] };
    }
  });
  return server;
}
