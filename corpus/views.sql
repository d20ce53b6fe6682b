-- Every entry, sense and subentry. The other views are built on it.
CREATE VIEW nodes AS
WITH RECURSIVE below (key, headword, subentry, kind, path, pos, node) AS (
  SELECT key, headword, NULL, 'entry', '$', fields ->> '$.pos[0]', fields FROM entries WHERE status NOT NULL
  UNION ALL
  SELECT below.key, headword, coalesce(child.value ->> 'headword', subentry), member.kind, below.path || '.' || member.name || '[' || child.key || ']',
    coalesce(child.value ->> '$.pos[0]', iif(member.kind = 'sense', pos, NULL)), child.value
  FROM below, (SELECT 'senses' AS name, 'sense' AS kind UNION ALL SELECT 'subentries', 'subentry') AS member, json_each(node, '$.' || member.name) AS child
)
SELECT * FROM below;

CREATE VIEW senses AS
SELECT key, headword, subentry, path, pos, node ->> 'n' AS n, node ->> 'definition' AS definition
FROM nodes WHERE kind = 'sense' OR node ->> 'definition' NOT NULL;

CREATE VIEW labels AS
SELECT nodes.key, headword, nodes.path, value ->> 'type' AS type, value ->> 'text' AS label, value ->> 'expansion' AS expansion
FROM nodes, json_each(node, '$.labels');

CREATE VIEW etymons AS
SELECT nodes.key, headword, nodes.path, value ->> 'language' AS language, value ->> 'form' AS form, value ->> 'gloss' AS gloss
FROM nodes, json_each(node, '$.etymology.etymons');

CREATE VIEW refs AS
SELECT nodes.key, headword, nodes.path, value ->> 'type' AS type, value ->> 'target' AS target, value ->> 'phrase' AS phrase
FROM nodes, json_each(node, '$.xrefs');

CREATE VIEW repairs AS
SELECT entries.key, headword, value ->> 'by' AS made_by, value ->> 'kind' AS kind, value ->> 'at' AS at,
  value ->> 'old' AS old, value ->> 'new' AS new, value ->> 'reason' AS reason
FROM entries, json_each(fields, '$.repairs');
