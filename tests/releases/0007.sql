BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0007');
CREATE TABLE "boards" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	match_id INTEGER, 
	chat_id INTEGER NOT NULL, 
	thread TEXT, 
	message TEXT, 
	cause TEXT, 
	seat INTEGER, 
	window JSON NOT NULL, 
	menu TEXT, 
	notice TEXT, 
	state TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	shown INTEGER NOT NULL, 
	purpose TEXT DEFAULT 'play' NOT NULL, 
	step INTEGER DEFAULT '0' NOT NULL, 
	follows_id INTEGER, 
	CONSTRAINT fk_boards_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_boards_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id)
);
INSERT INTO "boards" VALUES(1,1,1,NULL,'2',NULL,NULL,'{}',NULL,NULL,'active',3,3,'play',0,NULL);
INSERT INTO "boards" VALUES(2,2,2,NULL,'2',NULL,0,'{}',NULL,NULL,'active',2,2,'play',0,NULL);
INSERT INTO "boards" VALUES(3,3,2,NULL,'4',NULL,0,'{"grid": [3, 3, 3]}',NULL,NULL,'active',3,3,'play',0,NULL);
INSERT INTO "boards" VALUES(4,4,1,NULL,'4',NULL,NULL,'{}',NULL,NULL,'active',5,5,'play',0,NULL);
INSERT INTO "boards" VALUES(5,4,1,NULL,'5',NULL,NULL,'{}',NULL,'accepted','active',1,1,'notice',0,4);
INSERT INTO "boards" VALUES(6,5,1,NULL,'7',NULL,NULL,'{}',NULL,NULL,'active',6,6,'play',0,NULL);
INSERT INTO "boards" VALUES(7,5,1,NULL,'8',NULL,NULL,'{}',NULL,'accepted','active',1,1,'notice',0,6);
INSERT INTO "boards" VALUES(8,5,1,NULL,NULL,NULL,1,'{}',NULL,NULL,'ephemeral',4,4,'menu',0,NULL);
INSERT INTO "boards" VALUES(9,6,1,NULL,'11',NULL,NULL,'{}',NULL,NULL,'active',4,4,'play',0,NULL);
INSERT INTO "boards" VALUES(10,6,1,NULL,'12',NULL,NULL,'{}',NULL,'accepted','active',1,1,'notice',0,9);
INSERT INTO "boards" VALUES(11,7,1,NULL,'14',NULL,NULL,'{}',NULL,NULL,'active',1,1,'play',0,NULL);
INSERT INTO "boards" VALUES(12,8,2,NULL,'7',NULL,0,'{}',NULL,NULL,'active',1,1,'play',0,NULL);
INSERT INTO "boards" VALUES(13,9,2,NULL,'9',NULL,0,'{}',NULL,NULL,'active',1,1,'play',0,NULL);
CREATE TABLE bots (
	platform TEXT NOT NULL, 
	identity TEXT NOT NULL, 
	CONSTRAINT pk_bots PRIMARY KEY (platform)
);
INSERT INTO "bots" VALUES('telegram','5000000000');
CREATE TABLE budgets (
	platform TEXT NOT NULL, 
	address TEXT NOT NULL, 
	free_at DOUBLE NOT NULL, 
	CONSTRAINT pk_budgets PRIMARY KEY (platform, address)
);
CREATE TABLE chats (
	id INTEGER NOT NULL, 
	platform TEXT NOT NULL, 
	address TEXT NOT NULL, 
	private BOOLEAN NOT NULL, 
	language TEXT NOT NULL, 
	style TEXT DEFAULT 'emoji' NOT NULL, inline BOOLEAN DEFAULT 0 NOT NULL, owner_id INTEGER, server TEXT, 
	CONSTRAINT pk_chats PRIMARY KEY (id), 
	CONSTRAINT uq_chats_platform_address UNIQUE (platform, address)
);
INSERT INTO "chats" VALUES(1,'telegram','-5000000005',0,'en','emoji',0,NULL,NULL);
INSERT INTO "chats" VALUES(2,'telegram','5000000002',1,'en','emoji',0,1,NULL);
CREATE TABLE daily_attempts (
	player_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	day INTEGER NOT NULL, 
	size INTEGER NOT NULL, 
	match_id INTEGER NOT NULL, 
	taps INTEGER, 
	solved_at DOUBLE, 
	CONSTRAINT pk_daily_attempts PRIMARY KEY (player_id, game, day, size), 
	CONSTRAINT fk_daily_attempts_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT uq_daily_attempts_match_id UNIQUE (match_id), 
	CONSTRAINT fk_daily_attempts_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "daily_attempts" VALUES(1,'bandera',20833,4,8,NULL,NULL);
CREATE TABLE daily_deals (
	game TEXT NOT NULL, 
	day INTEGER NOT NULL, 
	size INTEGER NOT NULL, 
	position TEXT NOT NULL, 
	par JSON NOT NULL, 
	CONSTRAINT pk_daily_deals PRIMARY KEY (game, day, size)
);
INSERT INTO "daily_deals" VALUES('bandera',20833,4,'{"size":4,"colours":[1,0,2,2,0,1,1,2,2,0,2,0,1,2,0,1],"white_only":false,"taps":0,"last":null,"rainbow":false}','["d3", "b4", "b4", "a2", "a2"]');
CREATE TABLE events (
	match_id INTEGER NOT NULL, 
	sequence INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	seat INTEGER, 
	detail TEXT, 
	position TEXT, 
	parent INTEGER, 
	origin TEXT, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_events PRIMARY KEY (match_id, sequence), 
	CONSTRAINT fk_events_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT uq_events_origin UNIQUE (origin)
);
INSERT INTO "events" VALUES(1,0,'create',NULL,NULL,'{"size":3,"colours":[0,0,1,0,1,1,0,1,0],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000000:1:1800000000',1800000000.0);
INSERT INTO "events" VALUES(1,1,'begin',NULL,NULL,NULL,NULL,NULL,1800000000.0);
INSERT INTO "events" VALUES(2,0,'create',NULL,NULL,'{"size":5,"colours":[1,0,0,1,2,0,0,1,2,1,1,2,0,2,0,0,0,0,2,0,1,1,1,1,0],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000000:2:1800000003',1800000003.05);
INSERT INTO "events" VALUES(2,1,'begin',NULL,NULL,NULL,NULL,NULL,1800000003.05);
INSERT INTO "events" VALUES(1,2,'move',0,'b3','{"size":3,"colours":[0,0,0,0,0,0,0,2,0],"white_only":false,"taps":1,"last":[2,1],"rainbow":false}',0,'telegram:5000000006',1800000003.75);
INSERT INTO "events" VALUES(1,3,'move',0,'b3','{"size":3,"colours":[0,0,0,0,0,0,0,0,0],"white_only":false,"taps":2,"last":[2,1],"rainbow":false}',2,'telegram:5000000007',1800000006.8);
INSERT INTO "events" VALUES(2,2,'move',0,'a1','{"size":5,"colours":[2,0,0,1,2,0,0,1,2,0,1,2,0,2,0,0,0,0,2,0,0,0,1,1,0],"white_only":false,"taps":1,"last":[0,0],"rainbow":false}',0,'telegram:5000000008',1800000009.85);
INSERT INTO "events" VALUES(3,0,'create',NULL,NULL,'{"stones":[]}',NULL,'telegram:5000000000:6:1800000009',1800000009.85);
INSERT INTO "events" VALUES(3,1,'begin',NULL,NULL,NULL,NULL,NULL,1800000009.85);
INSERT INTO "events" VALUES(3,2,'move',0,'h8','{"stones":[[7,7]]}',0,'telegram:5000000009',1800000011.55);
INSERT INTO "events" VALUES(3,3,'move',1,'i7','{"stones":[[7,7],[6,8]]}',2,NULL,1800000011.55);
INSERT INTO "events" VALUES(4,0,'create',NULL,NULL,'{"discs":[34628173824,68853694464],"turn":0,"last":null,"passed":null}',NULL,'telegram:5000000000:8:1800000011',1800000011.85);
INSERT INTO "events" VALUES(4,1,'begin',NULL,NULL,NULL,NULL,'telegram:5000000010',1.80000001289999985686e+09);
INSERT INTO "events" VALUES(4,2,'move',0,'f5','{"discs":[240786604032,134217728],"turn":1,"last":[4,5],"passed":null}',0,'telegram:5000000011',1.80000001899999976162e+09);
INSERT INTO "events" VALUES(4,3,'move',1,'d6','{"discs":[206426865664,8830586978304],"turn":0,"last":[5,3],"passed":null}',2,'telegram:5000000012',1.80000002204999971387e+09);
INSERT INTO "events" VALUES(5,0,'create',NULL,NULL,'{"discs":[34628173824,68853694464],"turn":0,"last":null,"passed":null}',NULL,'telegram:5000000000:12:1800000024',1.80000002439999961852e+09);
INSERT INTO "events" VALUES(5,1,'begin',NULL,NULL,NULL,NULL,'telegram:5000000013',1.80000002814999961846e+09);
INSERT INTO "events" VALUES(5,2,'move',0,'f5','{"discs":[240786604032,134217728],"turn":1,"last":[4,5],"passed":null}',0,'telegram:5000000014',1.80000003424999952322e+09);
INSERT INTO "events" VALUES(5,3,'move',1,'d6','{"discs":[206426865664,8830586978304],"turn":0,"last":[5,3],"passed":null}',2,'telegram:5000000015',1.80000003729999947547e+09);
INSERT INTO "events" VALUES(5,4,'end',1,NULL,NULL,NULL,'telegram:5000000018',1.8000000464499993324e+09);
INSERT INTO "events" VALUES(6,0,'create',NULL,NULL,'{"seas":[{"ships":[15,129127208515966861312,8665580274997661924293869568,768,590872271111009075200,59421121885698253195157962752,16777216,536870912,1073741824,4294967296],"ready":false,"first_end":null,"shots":0,"volley":[],"by_hand":false},{"ships":[550293209600,30064771072,1239150145696615621485133824,16400,18464758472219033600,950737950171172051122527404032,1,1125899906842624,75557863725914323419136,9903520314283042199192993792],"ready":false,"first_end":null,"shots":0,"volley":[],"by_hand":false}],"blind":false,"turn":0}',NULL,'telegram:5000000000:19:1800000048',1.80000004879999923705e+09);
INSERT INTO "events" VALUES(6,1,'begin',NULL,NULL,NULL,NULL,'telegram:5000000019',1.80000005254999923699e+09);
INSERT INTO "events" VALUES(6,2,'move',1,'ready','{"seas":[{"ships":[15,129127208515966861312,8665580274997661924293869568,768,590872271111009075200,59421121885698253195157962752,16777216,536870912,1073741824,4294967296],"ready":false,"first_end":null,"shots":0,"volley":[],"by_hand":false},{"ships":[550293209600,30064771072,1239150145696615621485133824,16400,18464758472219033600,950737950171172051122527404032,1,1125899906842624,75557863725914323419136,9903520314283042199192993792],"ready":true,"first_end":null,"shots":0,"volley":[],"by_hand":false}],"blind":false,"turn":0}',0,'telegram:5000000020',1.80000005864999914166e+09);
INSERT INTO "events" VALUES(7,0,'create',NULL,NULL,'{"stones":[]}',NULL,'telegram:5000000000:22:1800000060',1.80000006099999904623e+09);
INSERT INTO "events" VALUES(8,0,'create',NULL,NULL,'{"size":4,"colours":[1,0,2,2,0,1,1,2,2,0,2,0,1,2,0,1],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000021',1.80000006474999904634e+09);
INSERT INTO "events" VALUES(8,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000006474999904634e+09);
INSERT INTO "events" VALUES(9,0,'create',NULL,NULL,'{"discs":[34628173824,68853694464],"turn":0,"last":null,"passed":null}',NULL,'telegram:5000000000:25:1800000065',1.80000006504999899865e+09);
CREATE TABLE heartbeat (
	id INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_heartbeat PRIMARY KEY (id)
);
INSERT INTO "heartbeat" VALUES(1,1.80000006604999899864e+09);
CREATE TABLE matches (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	game TEXT NOT NULL, 
	chat_id INTEGER, 
	status TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	invitee_id INTEGER, 
	host_id INTEGER, 
	wake_at DOUBLE, 
	computer_due BOOLEAN NOT NULL, 
	par_due BOOLEAN NOT NULL, 
	details TEXT NOT NULL, 
	updated_at DOUBLE NOT NULL, code TEXT, mode TEXT DEFAULT 'casual' NOT NULL, invited_username TEXT, twin_id INTEGER, 
	CONSTRAINT fk_matches_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_matches_host_id FOREIGN KEY(host_id) REFERENCES players (id), 
	CONSTRAINT fk_matches_invitee_id FOREIGN KEY(invitee_id) REFERENCES players (id)
);
INSERT INTO "matches" VALUES(1,'bandera',1,'finished',3,NULL,NULL,NULL,0,0,'{"options":{"size":3},"mode":{},"history":{"head":[3,[2]]},"help":{"par":["c1","c1"]},"result":{"ending":"played","winner":0}}',1800000006.8,NULL,'casual',NULL,NULL);
INSERT INTO "matches" VALUES(2,'bandera',2,'live',2,NULL,NULL,NULL,0,0,'{"options":{"size":5},"mode":{},"history":{"head":[2,[1]]},"due":[0],"help":{"par":["b1","a4","d2","d2","b3","b3","d4","d4"]}}',1800000009.85,NULL,'casual',NULL,NULL);
INSERT INTO "matches" VALUES(3,'gomoku',2,'live',3,NULL,NULL,NULL,0,0,'{"options":{"size":15},"mode":{},"history":{"head":[3,[1,1]]},"due":[0]}',1800000011.55,NULL,'casual',NULL,NULL);
INSERT INTO "matches" VALUES(4,'reversi',1,'live',3,NULL,NULL,1.80008642204999971389e+09,0,0,'{"options":{"size":8},"mode":{},"history":{"head":[3,[1,1]]},"due":[0],"timing":{"slow":true,"wait":"silent"},"challenge":{"seat":0}}',1.80000002204999971387e+09,NULL,'casual',NULL,NULL);
INSERT INTO "matches" VALUES(5,'reversi',1,'finished',4,NULL,NULL,NULL,0,0,'{"options":{"size":8},"mode":{},"history":{"head":[3,[1,1]]},"challenge":{"seat":0},"result":{"ending":"resigned","winner":0}}',1.8000000464499993324e+09,NULL,'casual',NULL,NULL);
INSERT INTO "matches" VALUES(6,'battleship',1,'live',2,NULL,NULL,1.80000023864999914163e+09,0,0,'{"options":{"size":10},"mode":{},"history":{"head":[2,[0,0]]},"due":[0],"timing":{"wait":"silent"},"challenge":{"seat":0}}',1.80000005864999914166e+09,NULL,'casual',NULL,NULL);
INSERT INTO "matches" VALUES(7,'gomoku',1,'challenge',0,NULL,NULL,1.80000366099999904636e+09,0,0,'{"options":{"size":15},"mode":{},"history":{"head":[0,[0,0]]},"timing":{},"challenge":{"seat":0}}',1.80000006099999904623e+09,NULL,'casual',NULL,NULL);
INSERT INTO "matches" VALUES(8,'bandera',2,'live',1,NULL,NULL,NULL,0,0,'{"options":{"size":4},"mode":{"day":20833},"history":{"head":[0,[0]]},"due":[0],"help":{"advice":["d3","b4","b4","a2","a2"],"par":["d3","b4","b4","a2","a2"]}}',1.80000006504999899865e+09,NULL,'daily',NULL,NULL);
INSERT INTO "matches" VALUES(9,'reversi',2,'challenge',0,NULL,NULL,1.80008646504999899867e+09,0,0,'{"options":{"size":8},"mode":{"code":"24MNPZX45HY4"},"history":{"head":[0,[0,0]]},"timing":{},"challenge":{"seat":0}}',1.80000006504999899865e+09,'24MNPZX45HY4','invited',NULL,NULL);
CREATE TABLE members (
	chat_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	CONSTRAINT pk_members PRIMARY KEY (chat_id, player_id), 
	CONSTRAINT fk_members_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_members_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "members" VALUES(1,1);
INSERT INTO "members" VALUES(2,1);
INSERT INTO "members" VALUES(1,2);
CREATE TABLE players (
	id INTEGER NOT NULL, 
	platform TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	username TEXT, 
	client_language TEXT NOT NULL, 
	chosen_language TEXT, 
	sizes JSON NOT NULL, nicknames JSON DEFAULT '{}' NOT NULL, 
	CONSTRAINT pk_players PRIMARY KEY (id), 
	CONSTRAINT uq_players_platform_user_id UNIQUE (platform, user_id)
);
INSERT INTO "players" VALUES(1,'telegram','5000000002','Fox','fox','en',NULL,'{}','{}');
INSERT INTO "players" VALUES(2,'telegram','5000000003','Owl','owl','en',NULL,'{}','{}');
CREATE TABLE presses (
	player_id INTEGER NOT NULL, 
	message TEXT NOT NULL, 
	match_id INTEGER, 
	layout TEXT NOT NULL, 
	place TEXT NOT NULL, 
	on_cell BOOLEAN NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_presses PRIMARY KEY (player_id)
);
INSERT INTO "presses" VALUES(1,'2 6',NULL,'28','0b',0,1.80000006474999904634e+09);
CREATE TABLE ratings (
	player_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	mu DOUBLE NOT NULL, 
	sigma DOUBLE NOT NULL, 
	games INTEGER NOT NULL, 
	CONSTRAINT pk_ratings PRIMARY KEY (player_id, game), 
	CONSTRAINT fk_ratings_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "ratings" VALUES(1,'reversi',2.76353894931404973087e+01,8.06590141354368,1);
INSERT INTO "ratings" VALUES(2,'reversi',2.23646105068595026912e+01,8.06590141354368,1);
CREATE TABLE receivers (
	platform TEXT NOT NULL, 
	shard INTEGER NOT NULL, 
	total INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_receivers PRIMARY KEY (platform, shard)
);
INSERT INTO "receivers" VALUES('telegram',0,1,1.80000006604999899864e+09);
CREATE TABLE records (
	chat_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	variant TEXT NOT NULL, 
	score INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_records PRIMARY KEY (chat_id, player_id, game, size, variant), 
	CONSTRAINT fk_records_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_records_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "records" VALUES(1,1,'bandera',3,'',7,1800000006.8);
CREATE TABLE results (
	match_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	opponent_id INTEGER, 
	level INTEGER, 
	fate TEXT NOT NULL, 
	assisted BOOLEAN NOT NULL, 
	rated BOOLEAN NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_results PRIMARY KEY (match_id, player_id), 
	CONSTRAINT fk_results_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_results_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_results_opponent_id FOREIGN KEY(opponent_id) REFERENCES players (id)
);
INSERT INTO "results" VALUES(1,1,'bandera',NULL,NULL,'won',0,0,1800000006.8);
INSERT INTO "results" VALUES(5,1,'reversi',2,NULL,'won',0,1,1.8000000464499993324e+09);
INSERT INTO "results" VALUES(5,2,'reversi',1,NULL,'lost',0,1,1.8000000464499993324e+09);
CREATE TABLE reviews (
	match_id INTEGER NOT NULL, 
	asked_at DOUBLE NOT NULL, 
	findings TEXT, asker_id INTEGER, 
	CONSTRAINT pk_reviews PRIMARY KEY (match_id), 
	CONSTRAINT fk_reviews_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
CREATE TABLE seats (
	match_id INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	player_id INTEGER, 
	level INTEGER, 
	touched_at DOUBLE NOT NULL, 
	CONSTRAINT pk_seats PRIMARY KEY (match_id, seat), 
	CONSTRAINT fk_seats_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_seats_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "seats" VALUES(1,0,1,NULL,1800000006.8);
INSERT INTO "seats" VALUES(2,0,1,NULL,1800000009.85);
INSERT INTO "seats" VALUES(3,0,1,NULL,1800000011.55);
INSERT INTO "seats" VALUES(3,1,NULL,1,1800000009.85);
INSERT INTO "seats" VALUES(4,0,1,NULL,1.80000001899999976162e+09);
INSERT INTO "seats" VALUES(4,1,2,NULL,1.80000002204999971387e+09);
INSERT INTO "seats" VALUES(5,0,1,NULL,1.80000003424999952322e+09);
INSERT INTO "seats" VALUES(5,1,2,NULL,1.8000000464499993324e+09);
INSERT INTO "seats" VALUES(6,0,1,NULL,1.80000005254999923699e+09);
INSERT INTO "seats" VALUES(6,1,2,NULL,1.80000005864999914166e+09);
INSERT INTO "seats" VALUES(7,0,1,NULL,1.80000006099999904623e+09);
INSERT INTO "seats" VALUES(7,1,NULL,NULL,1.80000006099999904623e+09);
INSERT INTO "seats" VALUES(8,0,1,NULL,1.80000006474999904634e+09);
INSERT INTO "seats" VALUES(9,0,1,NULL,1.80000006504999899865e+09);
INSERT INTO "seats" VALUES(9,1,NULL,NULL,1.80000006504999899865e+09);
CREATE TABLE summaries (
	match_id INTEGER NOT NULL, 
	details TEXT NOT NULL, 
	CONSTRAINT pk_summaries PRIMARY KEY (match_id), 
	CONSTRAINT fk_summaries_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "summaries" VALUES(1,'{"player_record":true,"chat_record":true}');
INSERT INTO "summaries" VALUES(5,'{"tally":{"wins":[1,0],"draws":0,"changes":[{"rating":1579,"gain":79,"provisional":true},{"rating":1421,"gain":-79,"provisional":true}]}}');
CREATE TABLE tombstones (
	digest TEXT NOT NULL, 
	value BIGINT NOT NULL, 
	until DOUBLE NOT NULL, 
	CONSTRAINT pk_tombstones PRIMARY KEY (digest)
);
CREATE TABLE web_sessions (
	board_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	link TEXT, 
	token TEXT, 
	until DOUBLE NOT NULL, 
	CONSTRAINT pk_web_sessions PRIMARY KEY (board_id), 
	CONSTRAINT fk_web_sessions_board_id FOREIGN KEY(board_id) REFERENCES boards (id) ON DELETE CASCADE, 
	CONSTRAINT fk_web_sessions_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT uq_web_sessions_link UNIQUE (link), 
	CONSTRAINT uq_web_sessions_token UNIQUE (token)
);
CREATE INDEX ix_matches_chat_id ON matches (chat_id);
CREATE INDEX ix_matches_hosted ON matches (host_id) WHERE host_id IS NOT NULL;
CREATE INDEX ix_matches_thinking ON matches (id) WHERE computer_due;
CREATE INDEX ix_matches_waiting ON matches (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX ix_matches_without_par ON matches (id) WHERE par_due;
CREATE INDEX ix_records_player_id ON records (player_id);
CREATE INDEX ix_seats_player_id ON seats (player_id);
CREATE INDEX ix_matches_unfinished ON matches (chat_id) WHERE status IN ('challenge', 'live');
CREATE INDEX ix_chats_owner_id ON chats (owner_id);
CREATE INDEX ix_matches_inviting ON matches (code) WHERE code IS NOT NULL;
CREATE INDEX ix_members_player_id ON members (player_id);
CREATE INDEX ix_results_player_id_opponent_id ON results (player_id, opponent_id);
CREATE INDEX ix_reviews_wanted ON reviews (asked_at) WHERE findings IS NULL;
CREATE INDEX ix_matches_challenged ON matches (invitee_id) WHERE invitee_id IS NOT NULL;
CREATE INDEX ix_boards_behind ON boards (id) WHERE revision > shown;
CREATE INDEX ix_boards_chat_id_message ON boards (chat_id, message);
CREATE INDEX ix_boards_match_id ON boards (match_id);
CREATE INDEX ix_boards_message ON boards (message);
CREATE INDEX ix_web_sessions_player_id ON web_sessions (player_id);
CREATE INDEX ix_web_sessions_until ON web_sessions (until);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('boards',13);
INSERT INTO "sqlite_sequence" VALUES('matches',9);
COMMIT;
