-- Inserting into this view stores a change whole: its entry, its rows and its bookkeeping.
-- So a batch of changes is one statement, which is one transaction and one trip to the writer's thread.
CREATE TEMP VIEW inbox (id, scope, number, at, actor, listed, standing, source, body, undoes, rows, people, guild, parent)
AS SELECT 0, 0, 0, 0, 0, 0, 0, 0, '', 0, '', '', 0, 0;

CREATE TEMP TRIGGER deliver INSTEAD OF INSERT ON inbox
BEGIN
    INSERT INTO log (id, scope, number, at, actor, listed, standing, source, body)
    VALUES (NEW.id, NEW.scope, NEW.number, NEW.at, NEW.actor, NEW.listed, NEW.standing, NEW.source, NEW.body);

    UPDATE log SET standing = 0, undone = 1 WHERE scope = NEW.scope AND number = NEW.undoes;

    INSERT INTO rows (scope, key, body)
    SELECT NEW.scope, key, value FROM json_each(NEW.rows) WHERE value IS NOT NULL
    ON CONFLICT DO UPDATE SET body = excluded.body;

    DELETE FROM rows
    WHERE scope = NEW.scope AND key IN (SELECT key FROM json_each(NEW.rows) WHERE value IS NULL);

    INSERT INTO presence (user, scope)
    SELECT value, NEW.scope FROM json_each(NEW.people) WHERE true
    ON CONFLICT DO NOTHING;

    INSERT INTO places (scope, guild, parent)
    SELECT NEW.scope, NEW.guild, NEW.parent WHERE NEW.number = 1
    ON CONFLICT DO NOTHING;
END;
