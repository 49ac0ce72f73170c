BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0013');
CREATE TABLE archive (
	player_id INTEGER NOT NULL, 
	match_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	chat_id INTEGER, 
	opponent_id INTEGER NOT NULL, 
	live BOOLEAN NOT NULL, 
	CONSTRAINT pk_archive PRIMARY KEY (player_id, match_id), 
	CONSTRAINT fk_archive_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_archive_match_id FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "archive" VALUES(1,2,'bandera',2,0,1);
INSERT INTO "archive" VALUES(1,1,'bandera',1,0,0);
INSERT INTO "archive" VALUES(1,3,'gomoku',2,0,1);
INSERT INTO "archive" VALUES(1,4,'reversi',1,2,1);
INSERT INTO "archive" VALUES(2,4,'reversi',1,1,1);
INSERT INTO "archive" VALUES(1,5,'reversi',1,2,0);
INSERT INTO "archive" VALUES(2,5,'reversi',1,1,0);
INSERT INTO "archive" VALUES(1,6,'battleship',1,2,1);
INSERT INTO "archive" VALUES(2,6,'battleship',1,1,1);
INSERT INTO "archive" VALUES(1,8,'bandera',2,0,1);
INSERT INTO "archive" VALUES(1,12,'gomoku',1,2,1);
INSERT INTO "archive" VALUES(2,12,'gomoku',1,1,1);
CREATE TABLE bans (
	kind TEXT NOT NULL, 
	platform TEXT NOT NULL, 
	address TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_bans PRIMARY KEY (kind, platform, address)
);
CREATE TABLE blocks (
	player_id INTEGER NOT NULL, 
	blocked_id INTEGER NOT NULL, 
	digest TEXT, 
	CONSTRAINT pk_blocks PRIMARY KEY (player_id, blocked_id), 
	CONSTRAINT fk_blocks_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_blocks_blocked_id FOREIGN KEY(blocked_id) REFERENCES players (id)
);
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
	follows_id INTEGER, reader_id INTEGER, 
	CONSTRAINT fk_boards_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_boards_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "boards" VALUES(1,1,1,NULL,'2',NULL,NULL,'{}',NULL,NULL,'active',3,3,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(2,2,2,NULL,'2',NULL,0,'{}',NULL,NULL,'active',2,2,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(3,3,2,NULL,'4',NULL,0,'{"grid": [3, 3, 3]}',NULL,NULL,'active',3,3,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(4,4,1,NULL,'4',NULL,NULL,'{}',NULL,NULL,'active',7,7,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(5,4,1,NULL,'5',NULL,NULL,'{}',NULL,'accepted','active',1,1,'notice',0,4,NULL);
INSERT INTO "boards" VALUES(6,4,1,NULL,'6',NULL,NULL,'{}',NULL,'turn','active',1,1,'notice',0,4,NULL);
INSERT INTO "boards" VALUES(7,4,1,NULL,'7',NULL,NULL,'{}',NULL,'turn','active',1,1,'notice',0,4,NULL);
INSERT INTO "boards" VALUES(8,5,1,NULL,'9',NULL,NULL,'{}',NULL,NULL,'active',6,6,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(9,5,1,NULL,'10',NULL,NULL,'{}',NULL,'accepted','active',1,1,'notice',0,8,NULL);
INSERT INTO "boards" VALUES(10,5,1,NULL,NULL,NULL,1,'{}',NULL,NULL,'ephemeral',4,4,'menu',0,NULL,NULL);
INSERT INTO "boards" VALUES(11,6,1,NULL,'13',NULL,NULL,'{}',NULL,NULL,'active',4,4,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(12,6,1,NULL,'14',NULL,NULL,'{}',NULL,'accepted','active',1,1,'notice',0,11,NULL);
INSERT INTO "boards" VALUES(13,7,1,NULL,'16',NULL,NULL,'{}',NULL,NULL,'active',1,1,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(14,8,2,NULL,'7',NULL,0,'{}',NULL,NULL,'active',1,1,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(15,9,2,NULL,'9',NULL,0,'{}',NULL,NULL,'active',1,1,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(16,10,2,NULL,'11',NULL,0,'{}',NULL,NULL,'active',1,1,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(17,11,2,NULL,'13',NULL,0,'{}',NULL,NULL,'active',1,1,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(18,NULL,1,NULL,'18',NULL,NULL,'{}',NULL,NULL,'active',2,2,'tournament',0,NULL,NULL);
INSERT INTO "boards" VALUES(19,12,1,NULL,'20',NULL,NULL,'{"grid": [3, 3, 2]}',NULL,NULL,'active',4,4,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(20,12,1,NULL,'21',NULL,NULL,'{}',NULL,'accepted','active',1,1,'notice',0,19,NULL);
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
CREATE TABLE daily_reminders (
	player_id INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_daily_reminders PRIMARY KEY (player_id), 
	CONSTRAINT fk_daily_reminders_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE entrants (
	tournament_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	presence TEXT NOT NULL, 
	seed INTEGER NOT NULL, 
	free_at DOUBLE NOT NULL, 
	note_id INTEGER, 
	CONSTRAINT pk_entrants PRIMARY KEY (tournament_id, player_id), 
	CONSTRAINT fk_entrants_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id), 
	CONSTRAINT fk_entrants_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "entrants" VALUES(1,1,'playing',1,1.8000000748499989509e+09,NULL);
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
INSERT INTO "events" VALUES(3,0,'create',NULL,NULL,'{"stones":[],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',NULL,'telegram:5000000000:6:1800000009',1800000009.85);
INSERT INTO "events" VALUES(3,1,'begin',NULL,NULL,NULL,NULL,NULL,1800000009.85);
INSERT INTO "events" VALUES(3,2,'move',0,'h8','{"stones":[[7,7]],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',0,'telegram:5000000009',1800000011.55);
INSERT INTO "events" VALUES(3,3,'move',1,'i7','{"stones":[[7,7],[6,8]],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',2,NULL,1800000011.55);
INSERT INTO "events" VALUES(4,0,'create',NULL,NULL,'{"discs":[34628173824,68853694464],"turn":0,"last":null,"passed":null,"dealt":[]}',NULL,'telegram:5000000000:8:1800000011',1800000011.85);
INSERT INTO "events" VALUES(4,1,'begin',NULL,NULL,NULL,NULL,'telegram:5000000010',1.80000001289999985686e+09);
INSERT INTO "events" VALUES(4,2,'move',0,'f5','{"discs":[240786604032,134217728],"turn":1,"last":[4,5],"passed":null,"dealt":[]}',0,'telegram:5000000011',1.80000001899999976162e+09);
INSERT INTO "events" VALUES(4,3,'move',1,'d6','{"discs":[206426865664,8830586978304],"turn":0,"last":[5,3],"passed":null,"dealt":[]}',2,'telegram:5000000012',1.80000002509999966621e+09);
INSERT INTO "events" VALUES(5,0,'create',NULL,NULL,'{"discs":[34628173824,68853694464],"turn":0,"last":null,"passed":null,"dealt":[]}',NULL,'telegram:5000000000:12:1800000030',1.80000003049999952311e+09);
INSERT INTO "events" VALUES(5,1,'begin',NULL,NULL,NULL,NULL,'telegram:5000000013',1.80000003424999952322e+09);
INSERT INTO "events" VALUES(5,2,'move',0,'f5','{"discs":[240786604032,134217728],"turn":1,"last":[4,5],"passed":null,"dealt":[]}',0,'telegram:5000000014',1.80000004034999942781e+09);
INSERT INTO "events" VALUES(5,3,'move',1,'d6','{"discs":[206426865664,8830586978304],"turn":0,"last":[5,3],"passed":null,"dealt":[]}',2,'telegram:5000000015',1.80000004339999938006e+09);
INSERT INTO "events" VALUES(5,4,'end',1,NULL,NULL,NULL,'telegram:5000000018',1.80000005254999923699e+09);
INSERT INTO "events" VALUES(6,0,'create',NULL,NULL,'{"seas":[{"ships":[15,129127208515966861312,8665580274997661924293869568,768,590872271111009075200,59421121885698253195157962752,16777216,536870912,1073741824,4294967296],"ready":false,"first_end":null,"shots":0,"volley":[],"by_hand":false},{"ships":[550293209600,30064771072,1239150145696615621485133824,16400,18464758472219033600,950737950171172051122527404032,1,1125899906842624,75557863725914323419136,9903520314283042199192993792],"ready":false,"first_end":null,"shots":0,"volley":[],"by_hand":false}],"blind":false,"turn":0}',NULL,'telegram:5000000000:19:1800000054',1.80000005489999914164e+09);
INSERT INTO "events" VALUES(6,1,'begin',NULL,NULL,NULL,NULL,'telegram:5000000019',1.80000005864999914166e+09);
INSERT INTO "events" VALUES(6,2,'move',1,'ready','{"seas":[{"ships":[15,129127208515966861312,8665580274997661924293869568,768,590872271111009075200,59421121885698253195157962752,16777216,536870912,1073741824,4294967296],"ready":false,"first_end":null,"shots":0,"volley":[],"by_hand":false},{"ships":[550293209600,30064771072,1239150145696615621485133824,16400,18464758472219033600,950737950171172051122527404032,1,1125899906842624,75557863725914323419136,9903520314283042199192993792],"ready":true,"first_end":null,"shots":0,"volley":[],"by_hand":false}],"blind":false,"turn":0}',0,'telegram:5000000020',1.80000006474999904634e+09);
INSERT INTO "events" VALUES(7,0,'create',NULL,NULL,'{"stones":[],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',NULL,'telegram:5000000000:22:1800000067',1.80000006709999895099e+09);
INSERT INTO "events" VALUES(8,0,'create',NULL,NULL,'{"size":4,"colours":[1,0,2,2,0,1,1,2,2,0,2,0,1,2,0,1],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000021',1.80000007084999895101e+09);
INSERT INTO "events" VALUES(8,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000007084999895101e+09);
INSERT INTO "events" VALUES(9,0,'create',NULL,NULL,'{"discs":[34628173824,68853694464],"turn":0,"last":null,"passed":null,"dealt":[]}',NULL,'telegram:5000000000:25:1800000071',1.80000007114999890324e+09);
INSERT INTO "events" VALUES(10,0,'create',NULL,NULL,'{"discs":[72237971712932992,9097090869613395998],"turn":0,"last":[6,0],"passed":null,"dealt":[]}',NULL,'telegram:5000000000:26:1800000072',1.80000007214999890332e+09);
INSERT INTO "events" VALUES(10,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000007214999890332e+09);
INSERT INTO "events" VALUES(11,0,'create',NULL,NULL,'{"discs":[34628173824,68853694464],"turn":0,"last":null,"passed":null,"dealt":[]}',NULL,'telegram:5000000000:27:1800000073',1.80000007314999890331e+09);
INSERT INTO "events" VALUES(11,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000007314999890331e+09);
INSERT INTO "events" VALUES(12,0,'create',NULL,NULL,'{"stones":[],"rule":"renju","step":"place three","swapped":false,"chosen_at":0,"dealt":0}',NULL,'telegram:5000000000:30:1800000077',1.80000007719999885556e+09);
INSERT INTO "events" VALUES(12,1,'begin',NULL,NULL,NULL,NULL,'telegram:5000000023',1.80000008094999885549e+09);
INSERT INTO "events" VALUES(12,2,'move',0,'h8','{"stones":[[7,7]],"rule":"renju","step":"place three","swapped":false,"chosen_at":0,"dealt":0}',0,'telegram:5000000024',1.80000008704999876025e+09);
CREATE TABLE group_rules (
	platform TEXT NOT NULL, 
	address TEXT NOT NULL, 
	home TEXT, 
	home_link TEXT, 
	admins_open_tournaments BOOLEAN NOT NULL, 
	tidy BOOLEAN NOT NULL, 
	CONSTRAINT pk_group_rules PRIMARY KEY (platform, address)
);
CREATE TABLE heartbeat (
	id INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_heartbeat PRIMARY KEY (id)
);
INSERT INTO "heartbeat" VALUES(1,1.80000008704999876025e+09);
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
	updated_at DOUBLE NOT NULL, code TEXT, mode TEXT DEFAULT 'casual' NOT NULL, invited_username TEXT, twin_id INTEGER, allowed DOUBLE, queued BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT fk_matches_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_matches_host_id FOREIGN KEY(host_id) REFERENCES players (id), 
	CONSTRAINT fk_matches_invitee_id FOREIGN KEY(invitee_id) REFERENCES players (id)
);
INSERT INTO "matches" VALUES(1,'bandera',1,'finished',3,NULL,NULL,NULL,0,0,'{"options":{"size":3},"mode":{},"history":{"head":[3,[2]]},"help":{"par":["c1","c1"]},"result":{"ending":"played","winner":0}}',1800000006.8,NULL,'casual',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(2,'bandera',2,'live',2,NULL,NULL,NULL,0,0,'{"options":{"size":5},"mode":{},"history":{"head":[2,[1]]},"due":[0],"help":{"par":["b1","a4","d2","d2","b3","b3","d4","d4"]}}',1800000009.85,NULL,'casual',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(3,'gomoku',2,'live',3,NULL,NULL,NULL,0,0,'{"options":{"size":15},"mode":{},"history":{"head":[3,[1,1]]},"due":[0]}',1800000011.55,NULL,'casual',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(4,'reversi',1,'live',3,NULL,NULL,1.80008642509999966614e+09,0,0,'{"options":{"size":8},"mode":{},"history":{"head":[3,[1,1]]},"due":[0],"timing":{"slow":true,"wait":"silent"},"challenge":{"seat":0}}',1.80000002509999966621e+09,NULL,'casual',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(5,'reversi',1,'finished',4,NULL,NULL,NULL,0,0,'{"options":{"size":8},"mode":{},"history":{"head":[3,[1,1]]},"challenge":{"seat":0},"result":{"ending":"resigned","winner":0}}',1.80000005254999923699e+09,NULL,'casual',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(6,'battleship',1,'live',2,NULL,NULL,1.8000002447499990464e+09,0,0,'{"options":{"size":10},"mode":{},"history":{"head":[2,[0,0]]},"due":[0],"timing":{"wait":"silent"},"challenge":{"seat":0}}',1.80000006474999904634e+09,NULL,'casual',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(7,'gomoku',1,'challenge',0,NULL,NULL,1.80000366709999895095e+09,0,0,'{"options":{"size":15},"mode":{},"history":{"head":[0,[0,0]]},"timing":{},"challenge":{"seat":0}}',1.80000006709999895099e+09,NULL,'casual',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(8,'bandera',2,'live',1,NULL,NULL,NULL,0,0,'{"options":{"size":4},"mode":{"day":20833},"history":{"head":[0,[0]]},"due":[0],"help":{"advice":["d3","b4","b4","a2","a2"],"par":["d3","b4","b4","a2","a2"]}}',1.80000007114999890324e+09,NULL,'daily',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(9,'reversi',2,'challenge',0,NULL,NULL,1.80008647114999890334e+09,0,0,'{"options":{"size":8},"mode":{"code":"24MNPZX45HY4"},"history":{"head":[0,[0,0]]},"timing":{},"challenge":{"seat":0}}',1.80000007114999890324e+09,'24MNPZX45HY4','invited',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(10,'reversi',2,'live',1,NULL,NULL,NULL,0,0,'{"options":{"size":8},"mode":{"problem":{"code":"100a40d733e7c80.7e3f5bf28cc1801e.0.a7","goal":"hold","rating":1500,"solution":["h8","g1","f1","a2","h7","g7","a1","b2"]},"solution":["h8","g1","f1","a2","h7","g7","a1","b2"],"rated":true},"history":{"head":[0,[0,0]]},"due":[0]}',1.80000007214999890332e+09,NULL,'tactic',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(11,'reversi',2,'live',1,NULL,NULL,NULL,0,0,'{"options":{"size":8},"mode":{"number":0},"history":{"head":[0,[0,0]]},"due":[0],"help":{"used":true,"advice":["f5"],"par":["f5"]}}',1.80000007314999890331e+09,NULL,'learning',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(12,'gomoku',1,'live',2,NULL,NULL,1.80000038939999866486e+09,0,0,'{"options":{"size":15,"words":["swap2","renju"]},"mode":{},"history":{"head":[2,[1,0]]},"due":[0],"timing":{"clock":{"control":{"minutes":5,"increment":3},"left":[300.0,null],"since":2,"allowed":300.0}},"challenge":{"seat":0}}',1.80000008939999866491e+09,NULL,'casual',NULL,NULL,300.0,0);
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
CREATE TABLE missed_chances (
	player_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	code TEXT NOT NULL, 
	problem TEXT NOT NULL, 
	found_at DOUBLE NOT NULL, 
	CONSTRAINT pk_missed_chances PRIMARY KEY (player_id, game, code), 
	CONSTRAINT fk_missed_chances_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE pairings (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	tournament_id INTEGER NOT NULL, 
	round INTEGER NOT NULL, 
	first INTEGER NOT NULL, 
	second INTEGER, 
	match_id INTEGER, 
	verdict TEXT, 
	corrected BOOLEAN NOT NULL, 
	settled BOOLEAN NOT NULL, 
	lag DOUBLE NOT NULL, 
	time_left DOUBLE NOT NULL, 
	CONSTRAINT fk_pairings_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id), 
	CONSTRAINT fk_pairings_first FOREIGN KEY(first) REFERENCES players (id), 
	CONSTRAINT fk_pairings_second FOREIGN KEY(second) REFERENCES players (id), 
	CONSTRAINT uq_pairings_match_id UNIQUE (match_id), 
	CONSTRAINT fk_pairings_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
CREATE TABLE players (
	id INTEGER NOT NULL, 
	platform TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	username TEXT, 
	client_language TEXT NOT NULL, 
	chosen_language TEXT, 
	sizes JSON NOT NULL, nicknames JSON DEFAULT '{}' NOT NULL, levels JSON DEFAULT '{}' NOT NULL, 
	CONSTRAINT pk_players PRIMARY KEY (id), 
	CONSTRAINT uq_players_platform_user_id UNIQUE (platform, user_id)
);
INSERT INTO "players" VALUES(1,'telegram','5000000002','Fox','fox','en',NULL,'{}','{}','{}');
INSERT INTO "players" VALUES(2,'telegram','5000000003','Owl','owl','en',NULL,'{}','{}','{}');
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
INSERT INTO "presses" VALUES(1,'1 20',12,'a5','36e m.h8',1,1.80000008704999876025e+09);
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
INSERT INTO "receivers" VALUES('telegram',0,1,1.80000008704999876025e+09);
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
CREATE TABLE removals (
	board_id INTEGER NOT NULL, 
	turns INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_removals PRIMARY KEY (board_id), 
	CONSTRAINT fk_removals_board_id FOREIGN KEY(board_id) REFERENCES boards (id) ON DELETE CASCADE
);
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
INSERT INTO "results" VALUES(5,1,'reversi',2,NULL,'won',0,1,1.80000005254999923699e+09);
INSERT INTO "results" VALUES(5,2,'reversi',1,NULL,'lost',0,1,1.80000005254999923699e+09);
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
	touched_at DOUBLE NOT NULL, touched_in INTEGER, on_web BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_seats PRIMARY KEY (match_id, seat), 
	CONSTRAINT fk_seats_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_seats_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "seats" VALUES(1,0,1,NULL,1800000006.8,1,0);
INSERT INTO "seats" VALUES(2,0,1,NULL,1800000009.85,2,0);
INSERT INTO "seats" VALUES(3,0,1,NULL,1800000011.55,2,0);
INSERT INTO "seats" VALUES(3,1,NULL,1,1800000009.85,NULL,0);
INSERT INTO "seats" VALUES(4,0,1,NULL,1.80000001899999976162e+09,1,0);
INSERT INTO "seats" VALUES(4,1,2,NULL,1.80000002509999966621e+09,1,0);
INSERT INTO "seats" VALUES(5,0,1,NULL,1.80000004034999942781e+09,1,0);
INSERT INTO "seats" VALUES(5,1,2,NULL,1.80000005254999923699e+09,1,0);
INSERT INTO "seats" VALUES(6,0,1,NULL,1.80000005864999914166e+09,NULL,0);
INSERT INTO "seats" VALUES(6,1,2,NULL,1.80000006474999904634e+09,1,0);
INSERT INTO "seats" VALUES(7,0,1,NULL,1.80000006709999895099e+09,1,0);
INSERT INTO "seats" VALUES(7,1,NULL,NULL,1.80000006709999895099e+09,NULL,0);
INSERT INTO "seats" VALUES(8,0,1,NULL,1.80000007084999895101e+09,2,0);
INSERT INTO "seats" VALUES(9,0,1,NULL,1.80000007114999890324e+09,2,0);
INSERT INTO "seats" VALUES(9,1,NULL,NULL,1.80000007114999890324e+09,NULL,0);
INSERT INTO "seats" VALUES(10,0,1,NULL,1.80000007214999890332e+09,2,0);
INSERT INTO "seats" VALUES(10,1,NULL,5,1.80000007214999890332e+09,NULL,0);
INSERT INTO "seats" VALUES(11,0,1,NULL,1.80000007314999890331e+09,2,0);
INSERT INTO "seats" VALUES(11,1,NULL,1,1.80000007314999890331e+09,NULL,0);
INSERT INTO "seats" VALUES(12,0,1,NULL,1.80000008704999876025e+09,1,0);
INSERT INTO "seats" VALUES(12,1,2,NULL,1.80000008094999885549e+09,NULL,0);
CREATE TABLE summaries (
	match_id INTEGER NOT NULL, 
	details TEXT NOT NULL, 
	CONSTRAINT pk_summaries PRIMARY KEY (match_id), 
	CONSTRAINT fk_summaries_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "summaries" VALUES(1,'{"player_record":true,"chat_record":true}');
INSERT INTO "summaries" VALUES(5,'{"tally":{"wins":[1,0],"draws":0,"changes":[{"rating":1579,"gain":79,"provisional":true},{"rating":1421,"gain":-79,"provisional":true}]}}');
CREATE TABLE tactic_ratings (
	game TEXT NOT NULL, 
	code TEXT NOT NULL, 
	mu DOUBLE NOT NULL, 
	sigma DOUBLE NOT NULL, 
	games INTEGER NOT NULL, 
	CONSTRAINT pk_tactic_ratings PRIMARY KEY (game, code)
);
CREATE TABLE tactics_seen (
	player_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	code TEXT NOT NULL, 
	dealt_at DOUBLE NOT NULL, 
	CONSTRAINT pk_tactics_seen PRIMARY KEY (player_id, game, code), 
	CONSTRAINT fk_tactics_seen_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "tactics_seen" VALUES(1,'reversi','100a40d733e7c80.7e3f5bf28cc1801e.0.a7',1.80000007214999890332e+09);
CREATE TABLE tombstones (
	digest TEXT NOT NULL, 
	value BIGINT NOT NULL, 
	until DOUBLE NOT NULL, 
	CONSTRAINT pk_tombstones PRIMARY KEY (digest)
);
CREATE TABLE tournaments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	message_id INTEGER NOT NULL, 
	organiser_id INTEGER NOT NULL, 
	origin TEXT, 
	terms TEXT NOT NULL, 
	own_boards BOOLEAN NOT NULL, 
	opened_at DOUBLE NOT NULL, 
	deadline DOUBLE, 
	stage TEXT NOT NULL, 
	round INTEGER NOT NULL, 
	rounds INTEGER NOT NULL, 
	stale BOOLEAN NOT NULL, 
	drawn_at DOUBLE NOT NULL, 
	look_at DOUBLE, 
	CONSTRAINT uq_tournaments_message_id UNIQUE (message_id), 
	CONSTRAINT fk_tournaments_message_id FOREIGN KEY(message_id) REFERENCES boards (id), 
	CONSTRAINT fk_tournaments_organiser_id FOREIGN KEY(organiser_id) REFERENCES players (id), 
	CONSTRAINT uq_tournaments_origin UNIQUE (origin)
);
INSERT INTO "tournaments" VALUES(1,18,1,'telegram:5000000000:28:1800000074','{"game":"gomoku","options":{"size":15,"words":["standard","swap2"]},"format":"swiss","clock":{"minutes":3,"increment":2},"length":3,"rated":true}',1,1.8000000741499989033e+09,NULL,'open',0,0,0,1.8000000741499989033e+09,1.80120967414999890322e+09);
CREATE TABLE unsearched_games (
	match_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	CONSTRAINT pk_unsearched_games PRIMARY KEY (match_id, player_id), 
	CONSTRAINT fk_unsearched_games_match_id FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE, 
	CONSTRAINT fk_unsearched_games_player_id FOREIGN KEY(player_id) REFERENCES players (id)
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
CREATE INDEX ix_matches_clocked ON matches (wake_at) WHERE allowed IS NOT NULL;
CREATE INDEX ix_matches_queued ON matches (id) WHERE queued;
CREATE INDEX ix_entrants_player_id ON entrants (player_id);
CREATE INDEX ix_entrants_note_id ON entrants (note_id);
CREATE INDEX ix_pairings_tournament_id ON pairings (tournament_id);
CREATE INDEX ix_tournaments_unfinished ON tournaments (look_at) WHERE look_at IS NOT NULL;
CREATE INDEX ix_pairings_unsettled ON pairings (tournament_id) WHERE NOT settled;
CREATE INDEX ix_removals_at ON removals (at);
CREATE INDEX ix_blocks_digest ON blocks (digest);
CREATE INDEX ix_blocks_blocked_id ON blocks (blocked_id);
CREATE INDEX ix_daily_reminders_at ON daily_reminders (at);
CREATE INDEX ix_chats_server ON chats (server);
CREATE INDEX ix_daily_attempts_game_day_size_taps ON daily_attempts (game, day, size, taps);
CREATE INDEX ix_matches_closed ON matches (id) WHERE status = 'closed';
CREATE INDEX ix_archive_match_id ON archive (match_id);
CREATE INDEX ix_archive_by_game ON archive (player_id, game, match_id);
CREATE INDEX ix_archive_by_opponent ON archive (player_id, opponent_id, match_id);
CREATE INDEX ix_archive_by_opponent_and_game ON archive (player_id, opponent_id, game, match_id);
CREATE INDEX ix_archive_by_chat ON archive (chat_id, player_id, match_id);
CREATE INDEX ix_archive_by_chat_and_game ON archive (chat_id, player_id, game, match_id);
CREATE INDEX ix_archive_live ON archive (player_id) WHERE live;
CREATE INDEX ix_boards_read ON boards (reader_id) WHERE reader_id IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('boards',20);
INSERT INTO "sqlite_sequence" VALUES('matches',12);
INSERT INTO "sqlite_sequence" VALUES('tournaments',1);
COMMIT;
